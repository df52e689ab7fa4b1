import { follow } from '../memory/follow';
import { type Followed, textOf } from '../memory/followed';
import { mergeMarks } from '../memory/merge-marks';
import { resolveSettings, type Settings } from '../memory/settings';
import type { BackupFile } from './backup-file';
import type { Store } from './store';
import { readPassages, writeStory } from './stories';
import { laterName } from './story-name';
import { share } from './summaries';

/** Summaries to a write. Sends are answered between writes. */
const BATCH = 250;

/** Adds a backup file to the store, whole or not at all. Nothing that the store holds is lost to it. */
export function importBackup(store: Store, file: BackupFile): Promise<void> {
  return store.atomically(async () => {
    const ids = new Map<string, string>();
    for (const story of file.stories) ids.set(story.id, await importStory(store, story));

    const summaries = file.summaries
      .map((summary) => ({ ...summary, stories: summary.stories.flatMap((id) => ids.get(id) ?? []) }))
      .filter(({ stories }) => stories.length > 0);
    for (let at = 0; at < summaries.length; at += BATCH) await share(store, summaries.slice(at, at + BATCH));

    const tested = await store.readings.bulkGet(file.readings.map(({ result }) => [result.address, result.model]));
    await store.readings.bulkPut(file.readings.filter((_, index) => !tested[index]));
    await store.changePreferences(({ settings }) => ({ settings: { ...file.settings, ...settings } }));
  });
}

/** Returns the id that the story has here, which differs if its chat was opened before the file came. */
async function importStory(store: Store, story: BackupFile['stories'][number]): Promise<string> {
  const { passages, backups, ...facts } = story;
  const { origin, source } = facts;
  const here = (await store.stories.get(facts.id)) ?? (source && (await store.stories.get({ origin, source })));
  const id = here ? here.id : facts.id;

  if (here) {
    const saved = await readPassages(store, id);
    const ours = { ...here, passages: saved };
    const theirs = { ...facts, passages };
    const [older, newer] = here.updatedAt >= facts.updatedAt && saved.length > 0 ? [theirs, ours] : [ours, theirs];
    const settings = { ...older.settings, ...newer.settings };
    const marks = mergeMarks(here.marks, facts.marks);
    const { passages: whole, ...text } = textOf(withOlderStart(older, newer, resolveSettings(settings)));
    const { title, updatedAt } = newer;
    const name = laterName(here.name, facts.name);
    await writeStory(store, { ...here, title, name, updatedAt, ...text, settings, marks }, whole, saved);
  } else {
    await writeStory(store, facts, passages);
  }

  const taken = new Set((await store.backups.where({ story: id }).toArray()).map(({ at }) => at));
  await store.backups.bulkAdd(backups.filter(({ at }) => !taken.has(at)).map((backup) => ({ ...backup, story: id })));
  return id;
}

/** The older copy may hold a start that the site had trimmed before the newer one was first read. */
function withOlderStart(older: Followed, newer: Followed, settings: Settings): Followed {
  // Whose past a story continues is the writer's choice, so there the newer copy has the last word.
  if (older.continued || newer.continued || newer.returned) return newer;
  const shown = newer.passages.slice(newer.trimmed);
  // What the newer copy knows to be deleted was not trimmed, and stays out.
  const deleted = newer.cut?.assumed === 'deleted' ? newer.cut.passages : [];
  const joined = follow(older, [...deleted, ...shown], settings);
  if (joined.trimmed <= newer.trimmed) return newer;
  const passages = [...joined.passages.slice(0, joined.trimmed), ...shown];
  return { ...newer, passages, trimmed: joined.trimmed, cut: deleted.length > 0 ? newer.cut : joined.cut };
}
