import fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { listMarks } from '../../../lib/memory/marks';
import { writeBackupFile } from '../../../lib/store/backup-file';
import { longChat } from '../../support/long-chat';
import { wiredBackground } from '../../support/wired-background';

afterEach(() => vi.restoreAllMocks());

const chat = longChat(6);
const WRITES = [
  (text) => ({ type: 'set-note', text }),
  (text) => ({ type: 'add-plot-point', passage: 1, text }),
  (text) => ({ type: 'add-fact', text }),
  (text) => ({ type: 'import-summary', to: 2, text }),
  // These two are about one thing each, so both profiles write to the same mark.
  (note) => ({ type: 'edit-cast', edit: { found: 'Odo', note } }),
  (text) => ({ type: 'correct-fact', fact: { text: 'Odo: is alive', passages: [0] }, text }),
];
const wordsOf = (mark) => mark.text ?? mark.note;

/** A profile, beside all that it has heard of: for each id, the last thing said of it and when. */
async function profile() {
  const wired = await wiredBackground();
  const page = wired.tab();
  await page.show('Harbour', chat);
  const story = await page.id();
  const { ask, background, store } = wired;
  const marks = async () => listMarks((await background.library.get(story)).state.marks);
  return {
    ...wired,
    story,
    heard: new Map(),
    everHeld: new Set(),
    backups: [],
    marks,
    live: async () => new Map((await marks()).map(({ mark }) => [mark.id, wordsOf(mark)])),
    act: (action) => ask.act({ story, action }),
    file: () => background.library.flush().then(() => writeBackupFile(store, story)),
  };
}

const inForce = (heard) => new Map([...heard].flatMap(([id, { words }]) => (words ? [[id, words]] : [])));

const step = fc.record({
  what: fc.constantFrom(...'write write write reword remove export import import back-up restore'.split(' ')),
  who: fc.nat(1),
  which: fc.nat(59),
});

it('ends with each mark’s latest state on both profiles, and all else recoverable', async () => {
  let now = Date.now();
  vi.spyOn(Date, 'now').mockImplementation(() => now);
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 15, maxLength: 30 }), async (steps) => {
      const profiles = [await profile(), await profile()];
      const files = [];
      const exported = async (from) => ({ text: await from.file(), heard: new Map(from.heard) });
      async function take(here, file) {
        await here.importText('backup.json', file.text);
        for (const [id, said] of file.heard) if (said.at > (here.heard.get(id)?.at ?? 0)) here.heard.set(id, said);
        for (const words of inForce(file.heard).values()) here.everHeld.add(words);
      }

      for (const [n, { what, who, which }] of steps.entries()) {
        now += 1000;
        const here = profiles[who];
        const pick = (list) => list[which % list.length];
        const say = (id, words) => here.heard.set(id, { words, at: now });
        const [words, marks] = [`Word ${n}.`, await here.marks()];
        const note = pick(marks.filter(({ kind }) => kind === 'notes'))?.mark;
        if (what === 'write') {
          await here.act(pick(WRITES)(words));
          say([...(await here.live())].find(([, said]) => said === words)[0], words);
        } else if (what === 'reword' && note) {
          await here.act({ type: 'set-note', id: note.id, text: words });
          say(note.id, words);
        } else if (what === 'remove' && marks.length > 0) {
          await here.act({ type: 'remove-mark', id: pick(marks).mark.id });
          say(pick(marks).mark.id, undefined);
        } else if (what === 'export') {
          files.push(await exported(here));
        } else if (what === 'import' && files.length > 0) {
          await take(here, pick(files));
        } else if (what === 'back-up') {
          await here.ask.rebuild({ story: here.story, all: false });
          here.backups = [{ id: (await here.ask.backups(here))[0].id, was: inForce(here.heard) }];
        } else if (what === 'restore' && here.backups.length > 0) {
          const [{ id: backup, was }] = here.backups;
          const before = inForce(here.heard);
          await here.ask.restore({ story: here.story, backup });
          for (const id of here.heard.keys()) if (was.get(id) !== before.get(id)) say(id, was.get(id));
          // The next restore undoes this one.
          here.backups = [{ id: (await here.ask.backups(here))[0].id, was: before }];
        }
        expect(await here.live()).toEqual(inForce(here.heard));
        for (const said of inForce(here.heard).values()) here.everHeld.add(said);
      }

      const [a, b] = profiles;
      await take(a, await exported(b));
      await take(b, await exported(a));
      for (const here of profiles) {
        expect(await here.live()).toEqual(inForce(a.heard));
        const kept = [...(await here.live()).values(), ...(await here.ask.history(here)).map(({ text }) => text)];
        for (const words of here.everHeld) expect(kept.join('\n')).toContain(words);
        here.background.library.scheduler.stop();
      }
    }),
    { seed: 16, numRuns: 20 },
  );
});
