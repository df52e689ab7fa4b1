import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { render } from '../../../lib/memory/render';
import { sourcesOf } from '../../../lib/memory/sources';
import { FreshMemory } from '../../../lib/sites/field/fresh-memory';
import { Changes } from '../../../lib/sites/page/changes';
import { revise } from '../../../lib/sites/page/revise';
import { splitSentences } from '../../../lib/story/sentences';
import { longChat, rewritten } from '../../support/long-chat';
import { memoryOfClaims } from '../../support/memories';
import { until, wiredBackground } from '../../support/wired-background';

const chat = rewritten(longChat(80), 3, 'Odo hid the amber key under the well.');
const told = (...texts: string[]) => texts.map((text) => ({ text }));
const heldWith = (memory, passages) => ({ prepared: { serial: 1, reach: 0, memory }, reading: { id: 'a', passages } });

/** A page that holds the memory which the real worker made of `passages`. */
async function holding(passages = chat, { set = {}, withModel = false, heading = {} } = {}) {
  const wired = await wiredBackground();
  if (withModel) await wired.withModel();
  const page = wired.tab();
  await page.show('a', passages, heading);
  const story = await page.id();
  await wired.ask.changeSettings({ story, set });
  await wired.ask.allowField({ origin: 'https://site.test', allowed: true });
  if (withModel) await page.settled();
  const held = async () => ({ prepared: await page.send('Where is the amber key?'), reading: { id: 'a', passages } });
  return { ...wired, page, story, held };
}

describe('a memory that the page revises', () => {
  it.each(['auto', 'chapters', 'layers', 'rolling'])(
    'says only what the story still does, under %s',
    async (method) => {
      const held = await (await holding(chat, { set: { method } })).held();
      const sentencesOf = (passages) => new Set(passages.flatMap(({ text }) => splitSentences(text)));
      const [before, sent] = [sentencesOf(chat), held.prepared.memory.text];
      const quoted = [...before].filter((sentence) => sent.includes(sentence));
      expect(quoted.length).toBeGreaterThan(10);

      const change = fc.tuple(fc.nat(79), fc.nat(12), fc.boolean());
      const property = fc.property(fc.array(change, { minLength: 1, maxLength: 4 }), (changes) => {
        let now = chat;
        for (const [at, count, adds] of changes) now = now.toSpliced(at, count, ...(adds ? told(`Rain ${at}.`) : []));
        const left = sentencesOf(now);
        const { text, stable, recalled } = render(revise(held, now).memory);
        for (const sentence of quoted) {
          if (!left.has(sentence)) expect(`${text}${stable}${recalled}`).not.toContain(sentence);
          else if (chat.every((one) => !one.text.includes(sentence) || now.includes(one)))
            expect(text).toContain(sentence);
        }
        expect(`${text}\n\n`, 'no heading is left alone').not.toMatch(/^\[.*\]\n\n/m);
      });
      fc.assert(property, { seed: 1, numRuns: 40 });
    },
  );

  it("loses a model's whole summary to any change in its span", async () => {
    const held = await (await holding(chat, { withModel: true })).held();
    const [first, second] = held.prepared.memory.sections[0].items.map(({ claims }) => claims[0]);
    const prepared = revise(held, rewritten(chat, first.sources[1] - 1, 'It rained.'));
    expect(render(prepared.memory).text).not.toContain(first.text);
    expect(render(prepared.memory).text).toContain(second.text);
    expect(prepared.leavesGap).toBe(true);
    expect(revise(held, [...chat, ...told('It rained.')]).leavesGap).toBeFalsy();
  });

  it('is replaced unasked after such a change, so that no later send need wait for the worker to wake', async () => {
    const { page, held } = await holding(chat, { withModel: true });
    await held();
    const heard = page.heard.length;
    await page.show('a', rewritten(chat, 3, 'It rained.'));
    await until(() => page.heard.slice(heard).some(({ prepared }) => prepared)).toBe(true);
    const { memory } = page.heard.findLast(({ prepared }) => prepared).prepared;
    expect(render(memory).text).not.toContain('under the well');
    expect(memory.sections.map(({ name }) => name)).toContain('timeline');
  });

  it('keeps a sentence whose passage was changed elsewhere, but not one that has become a clause', async () => {
    const held = await (await holding()).held();
    const sentWith = (text) => render(revise(held, rewritten(chat, 3, text)).memory).text;
    expect(sentWith('It rained. Odo hid the amber key under the well.')).toContain('under the well');
    expect(sentWith('Nobody believed that Odo hid the amber key under the well.')).not.toContain('under the well');
    expect(sentWith('Odo hid the amber key under the well cover.')).not.toContain('under the well');
  });

  it('is what the receipt shows once it has been sent', async () => {
    const { held, page, ask, story } = await holding();
    const { memory, serial, dropped } = revise(await held(), chat.toSpliced(3, 1));
    await page.say({ type: 'delivered', serial, dropped });
    const receipt = await ask.receipt({ story });
    expect(receipt.text).toBe(render(memory).text);
    expect(JSON.stringify(receipt)).not.toContain('under the well');
  });
});

it('takes a label away with its last claim, and a heading with its last item', () => {
  const quote = (at) => ({ text: chat[at].text, kind: 'quote', sources: [at, at + 1] });
  const items = [
    { label: '[Long ago] ', claims: [quote(1), quote(2)] },
    { label: '[Lately] ', claims: [quote(3)] },
  ];
  const memory = { sections: [{ heading: '[Recalled]', isStable: false, items }], omit: 0 };
  const without = (at, count) => render(revise(heldWith(memory, chat), chat.toSpliced(at, count)).memory).recalled;
  expect(without(1, 1)).toBe(`[Recalled]\n[Long ago] ${chat[2].text}\n[Lately] ${chat[3].text}`);
  expect(without(1, 2)).toBe(`[Recalled]\n[Lately] ${chat[3].text}`);
  expect(without(1, 3)).toBe('');
});

it('drops a claim of many sources when any is gone, and an edit only when all are', () => {
  const passages = told(...Array.from({ length: 30 }, (_, at) => `Passage ${at}.`));
  const places = fc.array(fc.nat(29), { minLength: 1, maxLength: 25 });
  const property = fc.property(places, places, (sources, gone) => {
    const claims = ['summary', 'edited'].map((kind) => ({ text: kind, kind, sources: sourcesOf(sources) }));
    const now = passages.filter((_, at) => !gone.includes(at));
    const { text } = render(revise(heldWith(memoryOfClaims('', ...claims), passages), now).memory);
    expect(text.includes('summary')).toBe(sources.every((at) => !gone.includes(at)));
    expect(text.includes('edited')).toBe(sources.some((at) => !gone.includes(at)));
  });
  fc.assert(property, { seed: 1 });
});

it('follows a boundary between passages past deletions and insertions', () => {
  const changes = new Changes(told('a', 'b', 'c', 'd', 'e'), told('x', 'y', 'a', 'c', 'd', 'e', 'z'));
  expect(changes.gone).toEqual([1]);
  expect(changes.moved(4)).toBe(5);
});

it('never has a site hold words of the newest passage, which a retry takes away as it sends', async () => {
  const passages = [...longChat(8), ...told('Then Ysolde killed Corvin. Ysolde killed Bram too. Ysolde killed Odo.')];
  const capacity = { promptTokens: 2000, storyTokens: 1000 };
  const memoryFor = async (delivery) =>
    (await (await holding(passages, { heading: { capacity, delivery } })).held()).prepared;
  expect((await memoryFor('ask')).memory.text).toContain('Ysolde killed');
  expect((await memoryFor('field')).memory.text).not.toContain('Ysolde killed');
});

it("takes away the last visit's block if the story loses text before the worker has spoken", () => {
  let passages = told('One.', 'Two.', 'Thr');
  const put = [];
  const fresh = new FreshMemory(
    () => passages,
    (prepared) => put.push(prepared),
  );
  fresh.shown({ passages });
  passages = told('One.', 'Two.', 'Three.', 'Four.');
  fresh.check();
  expect(put).toEqual([]);
  passages = passages.slice(1);
  fresh.check();
  expect(put).toEqual([undefined]);
});
