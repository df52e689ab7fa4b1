/** What the extension costs a writer in the real SillyTavern. Needs the Chrome build. */
import { readdirSync, statSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { launch } from '../../tests/support/chromium';
import { keepsFacts } from '../../tests/support/fact-model';
import { LOOPBACK_ONLY } from '../../tests/support/loopback';
import { mockModel } from '../../tests/support/mock-model';
import { startSillyTavern, visitSillyTavern } from '../../tests/support/sillytavern';
import type { Row } from './index';
import { longestTask } from './longest-task';
import { novelMessages } from './novel-messages';
import { summariseTab } from './summarise-tab';

const BUILD = '.output/chrome-mv3';
const SENDS = 20;
const WAKINGS = 3;

declare const SillyTavern: {
  getContext(): { eventSource: Record<'makeFirst' | 'makeLast', (event: string, listener: () => void) => void> };
};

interface Timing {
  ours: number;
  whole: number;
  bytes: number;
}

/**
 * Runs in the page. SillyTavern logs a line before its interceptors and one after, so `ours` includes its own two,
 * as well as all the listeners to the event on which we ask ahead.
 * `whole` is from the start of a send to its request.
 */
function watchSends(): void {
  const now: Timing = { ours: 0, whole: 0, bytes: 0 };
  let [started, intercepted, ahead] = [0, 0, 0];
  const { eventSource } = SillyTavern.getContext();
  eventSource.makeFirst('GENERATION_AFTER_COMMANDS', () => {
    ahead = performance.now();
  });
  eventSource.makeLast('GENERATION_AFTER_COMMANDS', () => {
    ahead = performance.now() - ahead;
  });
  console.log = console.debug = (line) => {
    if (line === 'Generate entered') started = performance.now();
    if (line === 'Running extension interceptors') intercepted = performance.now();
    if (intercepted && typeof line === 'string' && line.startsWith('Core/all')) {
      now.ours = ahead + performance.now() - intercepted;
      intercepted = 0;
    }
    if (line === 'rungenerate calling API') now.whole = performance.now() - started;
  };
  addEventListener('erstwhile:to-bridge', (event) => {
    now.bytes += (event as CustomEvent<string>).detail.length;
  });
  Object.assign(window, { timing: now });
}

const timingIn = (page: Page) => page.evaluate<Timing>('[{ ...timing }, (timing.bytes = 0)][0]');
const percentile = (values: number[], share: number) =>
  values.toSorted((a, b) => a - b)[Math.ceil(values.length * share) - 1] ?? 0;
const ms = (value: number) => `${value.toFixed(1)} ms`;
const kB = (...files: string[]) =>
  `${(files.reduce((sum, file) => sum + statSync(`${BUILD}/${file}`).size, 0) / 1000).toFixed(1)} kB`;

export default async function sends({ data }: { data: string }): Promise<Row[]> {
  const scripts = readdirSync(BUILD).filter((file) => /^page-.*\.js$/.test(file));
  const [largest = ''] = scripts.sort((a, b) => statSync(`${BUILD}/${b}`).size - statSync(`${BUILD}/${a}`).size);
  const rows: Row[] = [
    { what: `Scripts in a page, at most (${largest})`, figure: kB(largest, 'bridge.js', 'probe.js'), target: '60 kB' },
    { what: 'Script in a local page that is no writing app', figure: kB('probe.js'), target: '5 kB' },
  ];

  const [tavern, browser] = await Promise.all([startSillyTavern(), launch({ args: [LOOPBACK_ONLY] })]);
  const model = await mockModel({ summarise: keepsFacts(2) });
  /** The popup is closed again, since it would keep the worker awake. */
  async function summarise(): Promise<void> {
    const popup = await browser.open('popup.html');
    await summariseTab(popup, tavern.url, model.id);
    await popup.close();
  }
  try {
    const st = await visitSillyTavern(await browser.context.newPage(), tavern);
    const { page } = st;
    const session = await browser.context.newCDPSession(page);
    await session.send('Profiler.enable');
    await session.send('ServiceWorker.enable');
    await page.waitForTimeout(1000);
    await page.evaluate(`var __name = (value) => value; (${watchSends})()`);

    for (const [length, target] of [
      [300, '10 ms'],
      [10_000, '30 ms'],
    ] as const) {
      const messages = novelMessages(data, length + SENDS + 3 + 2 * WAKINGS);
      const turns = messages.splice(length);
      const at = `at ${length.toLocaleString('en')} messages`;
      async function send(): Promise<Timing> {
        const prompt = await st.send(turns.pop() ?? '');
        if (!prompt.includes('[The story so far]')) throw new Error(`A send ${at} went without its memory.`);
        return timingIn(page);
      }

      const task = await longestTask(session, async () => {
        await st.open(`${length}`, messages);
        // A writer reads the last reply before typing.
        await page.waitForTimeout(length / 2 + 1000);
        await send();
      });
      await summarise();
      const timings: Timing[] = [];
      for (let i = 0; i < SENDS; i++) timings.push(await send());
      const delays = timings.map(({ ours }) => ours);
      const share = percentile(
        timings.map(({ ours, whole }) => (100 * ours) / (whole - ours)),
        0.5,
      );
      const bytes = percentile(
        timings.map((timing) => timing.bytes),
        0.5,
      );

      await page.evaluate("SillyTavern.getContext().chat[2].mes += ' Nobody saw it.'");
      const edited = await send();
      await session.send('ServiceWorker.stopAllWorkers');
      const woken = await send();
      const afterSleep = async (edit: (run: number) => Promise<unknown>) => {
        const delays: number[] = [];
        for (let run = 0; run < WAKINGS; run++) {
          await page.waitForTimeout(length / 5 + 500);
          await session.send('ServiceWorker.stopAllWorkers');
          await edit(run);
          delays.push((await send()).ours);
        }
        return ms(Math.max(...delays));
      };
      // The app draws every message down to the one that is edited, so this is the oldest that a writer soon reaches.
      const editByHand = (run: number) => st.edit(length - 60, `${run + 2} gulls sat on the rail.`);
      const byHand = await afterSleep(editByHand);
      const byScript = await afterSleep((run) =>
        page.evaluate(`SillyTavern.getContext().chat[${2 + run}].mes = 'Nobody saw ${run + 2} gulls.'`),
      );
      rows.push(
        {
          what: `SillyTavern's own time to send ${at}, median`,
          figure: ms(
            percentile(
              timings.map(({ ours, whole }) => whole - ours),
              0.5,
            ),
          ),
        },
        { what: `Delay to a send ${at}, median`, figure: ms(percentile(delays, 0.5)) },
        { what: `Delay to a send ${at}, 95th percentile of ${SENDS}`, figure: ms(percentile(delays, 0.95)), target },
        { what: `The same, as a share of the site's own time, median`, figure: `${share.toFixed(1)}%`, target: '2%' },
        { what: 'The same, with an early edit that only the send finds', figure: ms(edited.ours), target: '150 ms' },
        { what: 'The same, just after the worker was stopped', figure: ms(woken.ours), target: '150 ms' },
        { what: `The same, stopped and then edited by hand, worst of ${WAKINGS}`, figure: byHand, target: '150 ms' },
        {
          what: `The same, stopped and then edited by a script, worst of ${WAKINGS}`,
          figure: byScript,
          target: '150 ms',
        },
        { what: `Longest task of ours in the page, opening and sending ${at}`, figure: ms(task), target: '50 ms' },
        { what: `Sent to the worker for a turn ${at}, median`, figure: `${(bytes / 1000).toFixed(1)} kB` },
      );
    }
  } finally {
    await Promise.all([browser.close(), tavern.close(), model.close()]);
  }
  return rows;
}
