import { TELLING_TOKENS } from '../memory/locate';
import { FILE_ORIGIN, SAMPLE_ORIGIN } from '../store/records';
import type { Store } from '../store/store';
import { readPassages } from '../store/stories';
import { hash } from '../story/hash';
import type { KeyedPassage } from '../story/passage';
import { readsAs } from '../story-state/events';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';
import { candidates, likeness, TELLING_PASSAGES } from './likeness';

/** A story as a site or a file presents it. */
export interface Arrival {
  store: Store;
  origin: string;
  /** The site's id for it, or the file's name. */
  id?: string;
  renamedFrom?: string;
  forkOf?: string;
  /** Its passages, keyed with the help of the story that it is thought to be. */
  passages(known?: OpenStory): readonly KeyedPassage[];
}

/** Ids hold the names of characters and chats, which must not outlast a story that is forgotten. */
export const sourceOf = (id?: string) => (id === undefined ? '' : hash(id));

/** The story that has arrived: known by its id, else found by its text within its origin, else new. */
export function identifyStory(library: Library, arrival: Arrival): Promise<{ story: OpenStory; matched: boolean }> {
  const { store, origin, id, renamedFrom, forkOf } = arrival;
  const source = sourceOf(id);

  async function byId(wanted?: string): Promise<OpenStory | undefined> {
    if (wanted === undefined) return undefined;
    const where = { origin, source: sourceOf(wanted) };
    const open = library.stories.find(
      (story) => story.store === store && story.origin === origin && story.state.source === where.source,
    );
    if (open) return open;
    const records = await store.stories.where(where).sortBy('updatedAt');
    const story = await library.load(records.at(-1)?.id ?? '');
    return story?.state.source === where.source ? story : undefined;
  }

  return library.lock(async () => {
    const known = await byId(id);
    // Many a file is called story.txt, so a file's name alone does not say which story it is.
    if (known && (origin !== FILE_ORIGIN || shareText(known, arrival.passages(known)))) {
      return { story: known, matched: false };
    }

    const renamed = await byId(renamedFrom);
    const like = renamed ?? (await byId(forkOf)) ?? (await findByText(library, arrival));
    if (like && id === undefined && like.state.source === '') return { story: like, matched: true };

    const isMoved = like?.origin === FILE_ORIGIN && readsAs(like.state, arrival.passages(like));
    if (known) rename(known, '');
    if (like && (renamed || isMoved)) return { story: rename(like, source), matched: false };
    return {
      story: like ? fork(library, like, store, { origin, source }) : library.create(store, { origin, source }),
      matched: false,
    };
  });
}

function shareText({ state }: OpenStory, seen: readonly KeyedPassage[]): boolean {
  const isShort = Math.min(state.passages.length, seen.length) <= TELLING_PASSAGES;
  const opensAlike = isShort && state.passages[state.trimmed]?.hash === seen[0]?.hash;
  return likeness(state.passages, seen) > 0 || opensAlike || opensWithEnding(state.passages, seen);
}

/** Cut down to its last passages and written on, a story has little else in common with what it was. */
function opensWithEnding(known: readonly KeyedPassage[], seen: readonly KeyedPassage[]): boolean {
  const from = known.findLastIndex(({ hash }) => hash === seen[0]?.hash);
  const ending = known.slice(from);
  const isTelling = ending.some(({ tokens }) => tokens >= TELLING_TOKENS);
  return from > 0 && isTelling && ending.every(({ hash }, index) => hash === seen[index]?.hash);
}

function rename(story: OpenStory, source: string): OpenStory {
  story.dispatch({ type: 'moved', source });
  return story;
}

export function fork(
  library: Library,
  parent: OpenStory,
  store: Store,
  place: { origin: string; source: string },
): OpenStory {
  const { passages, trimmed, cut, marks, settings } = parent.state;
  const story = library.create(store, { ...place, marks, settings });
  story.dispatch({ type: 'text-replaced', passages, trimmed, cut });
  return story;
}

/** Only to be called under the lock. A file is the writer's own export, so it may be any site's story. */
export async function findByText(
  library: Library,
  arrival: Arrival,
  except?: OpenStory,
): Promise<OpenStory | undefined> {
  const { store, origin, id } = arrival;
  const seen = arrival.passages();
  if ((id !== undefined || except) && seen.length < TELLING_PASSAGES) return undefined;

  const isNear = (other: string) => (origin === FILE_ORIGIN ? other !== SAMPLE_ORIGIN : other === origin);
  const open = library.stories.filter((story) => story.store === store && isNear(story.origin));
  const records = await (origin === FILE_ORIGIN ? store.stories : store.stories.where({ origin })).toArray();
  const closed = records.filter((record) => isNear(record.origin) && !open.some((story) => story.id === record.id));
  const texts = [
    ...open.filter((story) => story !== except).map(({ state }) => state),
    ...(await Promise.all(
      candidates(closed, seen).map(async (record) => ({ ...record, passages: await readPassages(store, record.id) })),
    )),
  ];

  const [best] = texts
    .map(({ id, passages, trimmed, updatedAt }) => ({
      id,
      updatedAt,
      score: Math.max(likeness(passages.slice(trimmed), seen), trimmed > 0 ? likeness(passages, seen) : 0),
    }))
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score || b.updatedAt - a.updatedAt);
  return best && library.load(best.id);
}
