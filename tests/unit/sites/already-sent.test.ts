import { expect, it } from 'vitest';
import { render } from '../../../lib/memory/render';
import { withoutAlreadySent } from '../../../lib/sites/already-sent';
import { Delivery } from '../../../lib/sites/novelai/companion/delivery';
import { rewriteProse } from '../../../lib/sites/request/prose-request';

const section = (name, ...texts) => ({
  name,
  heading: `[${name}]`,
  isStable: name === 'note',
  items: texts.map((text) => ({ claims: [{ text, kind: 'edited', sources: [] }] })),
});
const memory = {
  sections: [section('note', 'Pinned.'), section('waitingNote', 'Odo is dead.', 'Elves  lie.')],
  omit: 0,
};

it('takes out only the waiting notes that the site states, by their first numbers', () => {
  const site = ['Pinned.', 'Nobody thinks Odo is dead.', '[Lore: Elves lie.]'];
  const { memory: left, dropped } = withoutAlreadySent({ memory, dropped: [0, 3] }, () => site);
  expect(render(left).text).toBe('[note]\nPinned.\n\n[waitingNote]\nOdo is dead.');
  expect(dropped).toEqual([0, 3, 4]);
});

it('sees the lore in a prompt that the page has built', async () => {
  const passages = [{ text: 'The barge came to the lock at dawn.' }, { text: 'Odo waved to the elves on the bank.' }];
  const body = { memory: 'Elves lie.\n', prompt: passages.map(({ text }) => text).join('\n') };
  const host = { ask: async () => ({ serial: 1, reach: 0, memory }) };
  const { rewritten } = await rewriteProse(host, body, { title: '', passages, delivery: 'ask' }, 4000);
  expect(JSON.stringify(rewritten.body).match(/Elves +lie|Odo is dead/g)).toEqual(['Elves lie', 'Odo is dead']);
});

it('sees the lorebook entries that NovelAI has activated', async () => {
  const delivery = new Delivery({
    story: { id: async () => 'a' },
    memory: { get: async () => '' },
    document: { scan: async () => [] },
  });
  await delivery.hold({ ...render(memory), sections: memory.sections, serial: 1, reach: 0 }, []);
  const part = (content, active = true) => ({ content, active });
  const { temporaryLorebookEntries } = await delivery.add({
    ...{ memory: part(''), systemPrompt: part(''), authorsNote: part(''), storyText: part('') },
    lorebookEntries: [
      ['1', part('Elves lie.')],
      ['2', part('Odo is dead.', false)],
    ],
  });
  expect(temporaryLorebookEntries[0].content).toBe('[waitingNote]\nOdo is dead.');
});
