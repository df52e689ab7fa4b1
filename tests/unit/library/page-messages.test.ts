import fc from 'fast-check';
import { expect, it } from 'vitest';
import { longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

const secret = longChat(60, { seed: 77 });
const small = fc.nat(6);
const id = fc.constantFrom('secret', 'a', '', '__proto__', undefined);
const passage = fc.oneof(
  fc.constantFrom(...longChat(8)),
  fc.record({ text: fc.string({ unit: 'binary' }), hash: fc.constant('forged'), tokens: fc.constant(-1) }),
);
const size = fc.constantFrom(0, 1, 300, 4000, Number.MAX_SAFE_INTEGER);
const typed = (type, fields) => fc.record({ type: fc.constant(type), ...fields });
const heading = fc.record({
  id,
  forkOf: id,
  renamedFrom: id,
  partial: fc.boolean(),
  origin: fc.constant('https://secret.test'),
  settings: fc.constant({ budget: 50 }),
  capacity: fc.record({ promptTokens: size, storyTokens: size, fieldTokens: size }),
  delivery: fc.constantFrom('ask', 'push', 'field', 'copy'),
});
const message = fc.oneof(
  fc.record({ heading, passages: fc.array(passage, { maxLength: 12 }) }),
  typed('splice', { at: small, remove: small, insert: fc.array(passage, { maxLength: 3 }) }),
  typed('ask', { ask: small, query: fc.constant('voyage 77') }),
  fc.record({ type: fc.constantFrom('warm', 'no-story', 'changeSettings', 'library', 'info') }),
  typed('delivered', { serial: small }),
  typed('completed', { call: small, text: fc.string(), cutOff: fc.boolean() }),
  fc.jsonValue(),
);

it('gives a page nothing of another origin’s and no say in settings, whatever it posts', async () => {
  const { tab, ask, background, store } = await wiredBackground();
  const other = tab('https://secret.test');
  await other.show('secret', secret);
  await ask.act({ story: await other.id(), action: { type: 'set-note', text: 'A note on voyage 77.' } });
  const { memory } = await other.send();

  await fc.assert(
    fc.asyncProperty(fc.array(message, { maxLength: 25, size: 'max' }), async (messages) => {
      const page = tab();
      for (const sent of messages) {
        await (sent?.heading ? page.show(sent.heading.id, sent.passages, sent.heading) : page.say(sent));
      }
      await ask.tab(page);
      await page.close();
      expect(JSON.stringify(page.heard)).not.toContain('voyage 77');
    }),
    { seed: 8, numRuns: Number(process.env.FUZZ_RUNS ?? 150) },
  );

  await background.library.flush();
  expect((await other.send()).memory).toEqual(memory);
  expect(await store.readPreferences()).toMatchObject({ settings: {}, consents: [] });
  expect(await store.stories.filter(({ settings }) => Object.keys(settings).length > 0).count()).toBe(0);
  expect(JSON.stringify(await store.chunks.toArray())).not.toContain('forged');
});

it('gives a page that shows another origin’s text none of that story’s memory', async () => {
  const { tab, ask, withModel } = await wiredBackground();
  await withModel();
  const other = tab('https://secret.test');
  await other.show('secret', secret);
  await other.settled();
  await ask.act({ story: await other.id(), action: { type: 'set-note', text: 'Odo is left-handed.' } });
  await ask.changeSettings({ reset: ['model'] });
  const page = tab();
  await page.show('secret', secret);
  expect((await page.send()).memory.text).not.toContain('left-handed');
  expect((await page.view()).coverage.model).toBe(0);
});

it('puts no text of the story, the writer or the page in a support report', async () => {
  const { tab, ask } = await wiredBackground();
  const page = tab('https://secret.test');
  await page.show('Secret Title', secret, { delivery: 'field', field: 'Secret Field' });
  await page.say({ type: 'info', ownSummary: { text: 'Secret summary', upTo: 4 }, rival: 'Secret Rival' });
  await page.say({ type: 'trouble', kind: 'cannot-deliver', cause: 'no-field' });
  await ask.changeSettings({ set: { protagonist: 'Secret Name', budget: 900 } });
  const report = await ask.supportReport(page);
  expect(report).not.toMatch(/secret|voyage|Wren/i);
  expect(JSON.parse(report)).toMatchObject({ trouble: 'cannot-deliver: no-field', settings: { budget: 900 } });
});
