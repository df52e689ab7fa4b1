/** Times each adapter but SillyTavern's on its stand-in, with real prose. Needs the Chrome build. `SITE` picks some. */
import { setTimeout as pause } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import type { Requests } from '../../lib/protocol/requests';
import { FACT, QUESTION } from '../../tests/support/test-story';
import type { Row } from './index';
import { longestTask } from './longest-task';
import { novelMessages } from './novel-messages';

const EDITS = 5;

interface Site {
  open(story: { name: string; passages: string[] }): Promise<void>;
  edit(index: number, text: string): Promise<void>;
  send(text: string): Promise<string>;
  held?(): Promise<string | undefined>;
  readsOnSend?: boolean;
  /** How many passages its editor loads, until the writer has scrolled through the rest. */
  loaded?: number;
  scrollThrough?(): Promise<void>;
}

interface StandIns {
  context: BrowserContext;
  probe: {
    ask(type: keyof Requests, data: object): Promise<unknown>;
    tab(url: string): Promise<{ site?: { origin: string }; story?: { id: string; coverage: { passages: number } } }>;
  };
  sites: Record<string, (page: Page) => Site | Promise<Site>>;
  close(): Promise<unknown>;
}

/** The stand-ins have no types, so the compiler is not shown the way to them. */
const STAND_INS = '../../tests/support/stand-ins/all.ts';

const ms = (value: number) => `${Math.round(value).toLocaleString('en')} ms`;
const median = (values: number[]) => values.toSorted((a, b) => a - b)[values.length >> 1] ?? 0;

async function timeUntil(condition: () => Promise<boolean>): Promise<number> {
  const began = performance.now();
  while (!(await condition())) {
    if (performance.now() - began > 30_000) throw new Error(`It never came true: ${condition}`);
    await pause(5);
  }
  return performance.now() - began;
}

/** Runs in the page: how long the last send waited for the worker. */
const WATCH_ASKS = `{
  let began = 0;
  addEventListener('erstwhile:to-bridge', ({ detail }) => {
    if (detail.startsWith('{"type":"ask"')) began = performance.now();
  });
  addEventListener('erstwhile:to-page', ({ detail }) => {
    if (detail.startsWith('{"type":"memory","ask"')) window.waited = performance.now() - began;
  });
}`;

async function timeSite({ context, probe, sites }: StandIns, name: string, passages: string[]): Promise<Row[]> {
  const { length } = passages;
  const page = await context.newPage();
  await page.addInitScript(WATCH_ASKS);
  const site = await sites[name]?.(page);
  if (!site) return [];
  const view = () => probe.tab(page.url());
  const knows = (count: number) => timeUntil(async () => ((await view()).story?.coverage.passages ?? 0) >= count);
  const session = await context.newCDPSession(page);
  await session.send('Profiler.enable');

  let read = 0;
  const opening = await longestTask(session, async () => {
    await site.open({ name: `${name} ${length}`, passages });
    const began = performance.now();
    if (site.readsOnSend) await site.send(QUESTION);
    await knows(site.loaded ?? length);
    read = performance.now() - began;
  });
  if (site.loaded) await site.scrollThrough?.();
  await knows(length);
  await probe.ask('allowField', { origin: (await view()).site?.origin, allowed: true });
  // A writer reads a little before they type.
  await pause(length / 5 + 500);

  // An early edit costs the most, but an editor that loads part of the story would have to be scrolled to it.
  const place = site.scrollThrough ? length - 58 : 20;
  async function edit(number: number): Promise<number> {
    const words = `the ${number + 2} cracked sundials`;
    const began = performance.now();
    await site?.edit(place, FACT(words));
    if (!site?.held) {
      if (!(await site?.send(QUESTION))?.includes(words)) throw new Error(`${name} sent no new memory.`);
      return page.evaluate<number>('waited');
    }
    await timeUntil(async () => Boolean((await site.held?.())?.includes(words)));
    return performance.now() - began;
  }

  const edits: number[] = [];
  for (let number = 0; number < EDITS; number++) {
    edits.push(await edit(number));
    await pause(400);
  }
  const writing = await longestTask(session, async () => {
    await edit(EDITS);
    await site.send(QUESTION);
    await pause(600);
  });

  const { story } = await view();
  await page.close();
  await probe.ask('forget', { story: story?.id });
  const at = `${name}, ${length.toLocaleString('en')} passages`;
  return [
    { what: `${at}: open to read`, figure: ms(read) },
    { what: `${at}: edit to new memory, median of ${EDITS}`, figure: ms(median(edits)), target: '150 ms' },
    { what: `${at}: longest task of ours, opening`, figure: ms(opening), target: '50 ms' },
    { what: `${at}: longest task of ours, editing and sending`, figure: ms(writing), target: '50 ms' },
  ];
}

export default async function timeSites({ data }: { data: string }): Promise<Row[]> {
  const { openStandIns }: { openStandIns(): Promise<StandIns> } = await import(STAND_INS);
  const prose = novelMessages(data, 10_000);
  const wanted = new RegExp(process.env.SITE ?? '');
  const standIns = await openStandIns();
  const rows: Row[] = [];
  try {
    for (const name of Object.keys(standIns.sites).filter((name) => wanted.test(name))) {
      for (const length of [300, 10_000]) {
        rows.push(...(await timeSite(standIns, name, [...prose.slice(0, length - 1), QUESTION])));
        console.error(
          name,
          length,
          rows
            .slice(-4)
            .map(({ figure }) => figure)
            .join(' | '),
        );
      }
    }
  } finally {
    await standIns.close();
  }
  return rows;
}
