import { visible } from '../memory/followed';
import { TELLING_TOKENS } from '../memory/locate';
import { FILE_ORIGIN, SAMPLE_ORIGIN } from '../store/records';
import type { Store } from '../store/store';
import { readPassages } from '../store/stories';
import { hash } from '../story/hash';
import type { Selection } from '../story/hidden';
import type { KeyedPassage } from '../story/passage';
import { readsAs } from '../story-state/events';
import type { OpenStory } from '../story-state/open-story';
import { fork } from './fork';
import type { Library } from './library';
import { afterGreetings, candidates, likeness, TELLING_PASSAGES } from './likeness';

/** A story as a site or a file presents it. */
export interface Arrival {
  store: Store;
  origin: string;
  /** The site's id for it, or the file's name. */
  id?: string;
  /** Tells apart two stories that have had the same id. */
  instance?: string;
  renamedFrom?: string;
  forkOf?: string;
  /** Its passages, as the story that it is thought to be would read them. */
  select(known?: OpenStory): Selection<KeyedPassage>;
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
    if (known && isStill(known, arrival)) return { story: known, matched: false };

    const renamed = await byId(renamedFrom);
    const like = renamed ?? (await byId(forkOf)) ?? (await findByText(library, arrival));
    if (like && id === undefined && like.state.source === '') return { story: like, matched: true };

    const isMoved = like?.origin === FILE_ORIGIN && readsAs(like.state, arrival.select(like).passages);
    if (known) rename(known, '');
    if (like && (renamed || isMoved)) return { story: rename(like, source), matched: false };
    return {
      story: like
        ? fork(library, like, { store, origin, source }, arrival.select(like))
        : library.create(store, { origin, source }),
      matched: false,
    };
  });
}

/** Whether the story that last had this id is the one that has it now. */
export function isStill(known: OpenStory, { origin, instance, select }: Arrival): boolean {
  const { state } = known;
  // Many a file is called story.txt, so a file's name alone does not say which story it is.
  if (origin === FILE_ORIGIN) return shareText(known, select(known).passages);
  if (instance === undefined || instance === state.instance) return true;
  const { passages: seen } = select(known);
  const hasBegun = afterGreetings(state.passages).length > 0;
  if (state.instance === undefined) return !hasBegun || shareText(known, afterGreetings(seen).length > 0 ? seen : []);
  // SillyTavern gives an old chat a new instance each time that it is opened, until it is next saved.
  return hasBegun && readsAs(state, seen);
}

function shareText({ state }: OpenStory, seen: readonly KeyedPassage[]): boolean {
  const isShort = Math.min(state.passages.length, seen.length) <= TELLING_PASSAGES;
  const opensAlike = isShort && seen.length > 0 && visible(state)[0]?.hash === seen[0]?.hash;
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

/** Only to be called under the lock. A file is the writer's own export, so it may be any site's story. */
export async function findByText(
  library: Library,
  arrival: Arrival,
  except?: OpenStory,
): Promise<OpenStory | undefined> {
  const { store, origin, id } = arrival;
  const seen = arrival.select().passages;
  if ((id !== undefined || except) && afterGreetings(seen).length < TELLING_PASSAGES) return undefined;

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
