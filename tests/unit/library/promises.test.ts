import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { METHODS } from '../../../lib/memory/settings';
import { mockModel } from '../../support/mock-model';
import { until, wiredBackground } from '../../support/wired-background';

const ACTIONS = ['write', 'edit', 'delete', 'undo', 'restart', 'hide start', 'hide one', 'unhide'];
const CHAT_ACTIONS = ['fork', 'branch', 'rename', 'recreate'];
const step = fc.record({ does: fc.constantFrom('write', ...ACTIONS, ...CHAT_ACTIONS), at: fc.nat(100) });
const SMALL = { chapterBuffer: 1, verbatimTurns: 2, snippetsPerLayer: 3, rollingBuffer: 500 };

/** Every action once, so that none is left to chance. */
const TOUR = ['hide start', 'edit', 'delete', 'rename', 'hide one', 'branch', 'restart', 'unhide', 'recreate', 'write'];

const sealsIn = (text) => text.match(/\d{4}/g) ?? [];

it.each(METHODS)(
  'under %s, whatever is done to a chat, memory has no gap, nothing stale or foreign, and costs nothing twice',
  async (method) => {
    const mock = await mockModel();
    onTestFinished(mock.close);
    // Every sentence names its passage, so a memory says what it drew on.
    let written = 0;
    const passage = () => {
      const seal = ++written + 1000;
      const deeds = ['Odo carried', 'Marit weighed', 'Corvin painted', 'Nessa buried', 'Bram traded', 'Ilse guarded'];
      return {
        text: deeds
          .map((deed, n) => `${deed} crate ${seal} beside the ${['quay', 'mill', 'ferry'][n % 3]} gate.`)
          .join(' '),
      };
    };
    const more = (count) => Array.from({ length: count }, (_, n) => (n % 7 === 6 ? { text: '***' } : passage()));

    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 8 }), async (steps) => {
        mock.calls.length = 0;
        let wired = await wiredBackground();
        await wired.ask.changeSettings({ set: { model: mock.id, method, ...SMALL } });
        let page = wired.tab();
        let chat = { id: 'first', instance: 'first' };
        let history = [more(70)];
        let story = '';
        /** Whether the note that was written at the end of the first chat belongs to this one. */
        let isNoted = true;

        for (const [turn, { does, at }] of [{ does: 'open', at: 0 }, ...steps].entries()) {
          const now = history.at(-1);
          const index = 1 + (at % (now.length - 1));
          const hide = (isHidden) =>
            history.push(now.map((each, place) => ({ ...each, hidden: isHidden(place, each) })));
          if (does === 'write') history.push([...now, ...more(7)]);
          if (does === 'edit') history.push(now.with(index, { ...now[index], ...passage() }));
          if (does === 'delete') history.push(now.toSpliced(index, 1));
          if (does === 'undo' && history.length > 1) history.pop();
          if (does === 'hide start') hide((place, { hidden }) => hidden || (place >= at % 2 && place < index + 4));
          if (does === 'hide one') hide((place, { hidden }) => hidden || place === now.length - 2);
          if (does === 'unhide') hide(() => false);
          if (does === 'rename') chat = { ...chat, id: `renamed ${turn}`, renamedFrom: chat.id };
          if (does === 'fork' || does === 'branch') {
            chat = { id: `fork ${turn}`, instance: `${turn}`, forkOf: does === 'branch' ? chat.id : undefined };
            history = [now.slice(0, does === 'fork' ? Math.max(8, now.length - 3) : Math.max(8, index))];
          }
          if (does === 'recreate') {
            chat = { id: chat.id, instance: `${turn}` };
            history = [more(35)];
            isNoted = false;
          }
          if (does === 'restart') {
            wired = await wired.restart();
            page = wired.tab();
          }

          const calls = mock.calls.length;
          const shown = history.at(-1);
          await page.show(chat.id, shown, chat);
          const view = await page.view();
          if (does === 'open')
            await wired.ask.act({ story: view.id, action: { type: 'set-note', text: 'Odo limps.' } });
          expect(view.id === story).toBe(!['open', 'fork', 'branch', 'recreate'].includes(does));
          story = view.id;

          const start = shown[0].hidden && shown[1].hidden ? 0 : 1;
          const run = [...shown, {}].findIndex(({ hidden }, place) => place >= start && !hidden);
          const putAway = run - start >= 4 ? run : 0;
          const told = shown.filter(({ hidden }, place) => !hidden || place < putAway);
          const held = await wired.ask.passages({ story, from: 0, to: 1000 });
          expect(held.map(({ text }) => text)).toEqual(told.map(({ text }) => text));

          const { memory, reach } = await page.send(`What of crate ${sealsIn(now[index].text)[0]}?`);
          const present = new Set(sealsIn(JSON.stringify(told)));
          expect(sealsIn(memory.text).filter((seal) => !present.has(seal))).toEqual([]);
          expect(reach).toBeGreaterThanOrEqual(putAway);
          if (does === 'fork' || does === 'branch') isNoted &&= memory.text.includes('Odo limps.');
          expect(memory.text.includes('Odo limps.')).toBe(isNoted);

          await until(page.status).toMatch(/up-to-date|all-in-window/);
          if (does === 'restart' || does === 'rename') expect(mock.calls.length).toBe(calls);
        }
        // A merge may read the same words twice, where an edit did not change the summary below it.
        const spans = mock.summaryCalls.map(({ prompt }) => prompt).filter((prompt) => !prompt.includes('<summary>'));
        expect(spans.length).toBeGreaterThan(0);
        expect(new Set(spans).size).toBe(spans.length);
        expect(await wired.store.summaries.filter(({ versions }) => versions.length > 1).toArray()).toEqual([]);
      }),
      {
        seed: 4,
        numRuns: Number(process.env.FUZZ_RUNS ?? 4),
        endOnFailure: true,
        examples: [[TOUR.map((does, n) => ({ does, at: 41 + n }))]],
      },
    );
  },
);
