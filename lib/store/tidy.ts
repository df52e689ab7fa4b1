import type { Store } from './store';
import { release, summariesOf } from './summaries';

export const KEEP_VERSIONS = 3;
const KEEP_ABANDONED = 1000;
export const KEEP_ABANDONED_MS = 30 * 24 * 60 * 60 * 1000;

/**
 * Clears a story's old versions and the summaries of its abandoned branches, and says which it changed.
 * The writer's edits are marks, which are never cleared, and whatever a backup or a choice of version names stays.
 */
export function tidy(store: Store, story: string, inUse: ReadonlySet<string>, now: number) {
  return store.atomically(async () => {
    const records = await summariesOf(store, story);
    const owners = [...new Set(records.flatMap(({ stories }) => stories))];
    const backups = await store.backups.where('story').anyOf(owners).toArray();
    const choices = [
      ...(await store.stories.bulkGet(owners)).map((owner) => owner?.marks.chosen ?? {}),
      ...backups.flatMap(({ versions, marks }) => [versions, marks.chosen]),
    ];

    const activity = await store.activity.get(story);
    const unused = records
      .filter(
        ({ key }) => !inUse.has(key) && !backups.some((backup) => backup.story === story && key in backup.versions),
      )
      .map((record) => ({ record, since: activity?.abandoned?.[record.key] ?? now }))
      .sort((a, b) => b.since - a.since);
    // What has only just been abandoned is the likeliest to come back, however much of it there is.
    const kept = unused.filter(
      ({ since }, n) => since === now || (n < KEEP_ABANDONED && now - since < KEEP_ABANDONED_MS),
    );
    const cleared = unused.slice(kept.length).map(({ record }) => record);

    const thinned = records.flatMap((record) => {
      const versions = record.versions.filter(
        ({ at }, n, all) => n >= all.length - KEEP_VERSIONS || choices.some((chosen) => chosen[record.key] === at),
      );
      return versions.length < record.versions.length ? { ...record, versions } : [];
    });
    await store.summaries.bulkPut(thinned);
    await release(store, story, cleared);
    const abandoned = Object.fromEntries(kept.map(({ record, since }) => [record.key, since]));
    await store.activity.put({ ...activity, story, abandoned });
    return { thinned, cleared: cleared.map(({ key }) => key) };
  });
}
