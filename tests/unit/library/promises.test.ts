import fc from 'fast-check';
import { expect, it, onTestFinished } from 'vitest';
import { METHODS } from '../../../lib/memory/settings';
import { mockModel } from '../../support/mock-model';
import { until, wiredBackground } from '../../support/wired-background';

const step = fc.record({
  does: fc.constantFrom('write', 'write', 'edit', 'delete', 'undo', 'fork', 'restart'),
  at: fc.nat(100),
});
const SMALL = { chapterBuffer: 1, verbatimTurns: 2, snippetsPerLayer: 3, rollingBuffer: 500 };

it.each(METHODS)(
  'under %s, through forks and restarts, nothing stale is sent and nothing is summarised twice',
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
        let id = 'first';
        const history = [more(70)];

        for (const { does, at } of [{ does: 'open', at: 0 }, ...steps]) {
          const now = history.at(-1);
          const index = 1 + (at % (now.length - 1));
          if (does === 'write') history.push([...now, ...more(7)]);
          if (does === 'edit') history.push(now.with(index, passage()));
          if (does === 'delete') history.push(now.toSpliced(index, 1));
          if (does === 'undo' && history.length > 1) history.pop();
          if (does === 'fork') {
            id += '-fork';
            history.push(now.slice(0, -3));
          }
          if (does === 'restart') {
            wired = await wired.restart();
            page = wired.tab();
          }

          const calls = mock.calls.length;
          const text = history.at(-1);
          await page.show(id, text);
          const { memory } = await page.send(`What of crate ${now[index].text.match(/\d+/)}?`);
          const present = new Set(JSON.stringify(text).match(/\d{4}/g));
          expect((memory.text.match(/\d{4}/g) ?? []).filter((seal) => !present.has(seal))).toEqual([]);
          await until(page.status).toMatch(/up-to-date|all-in-window/);
          if (does === 'restart') expect(mock.calls.length).toBe(calls);
        }
        // A merge may read the same words twice, where an edit did not change the summary below it.
        const spans = mock.summaryCalls.map(({ prompt }) => prompt).filter((prompt) => !prompt.includes('<summary>'));
        expect(spans.length).toBeGreaterThan(0);
        expect(new Set(spans).size).toBe(spans.length);
        expect(await wired.store.summaries.filter(({ versions }) => versions.length > 1).toArray()).toEqual([]);
      }),
      { seed: 4, numRuns: Number(process.env.FUZZ_RUNS ?? 4), endOnFailure: true },
    );
  },
);
