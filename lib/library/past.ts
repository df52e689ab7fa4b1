// A story's past is the text in front of what its site shows. These are the writer's ways to change it.
import { InputError } from '../errors';
import { follow } from '../memory/follow';
import { continuedLength, type Followed, splicePast } from '../memory/followed';
import { bringMarks, takeBackMarks } from '../memory/inherited-marks';
import type { Summaries } from '../memory/summary';
import { release, summariesOf } from '../store/summaries';
import type { KeyedPassage } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';
import { likeness } from './likeness';

/** The story with more of its own past, after any that is another story's. */
export function withPast(story: Followed, past: readonly KeyedPassage[]): Followed {
  return splicePast(story, continuedLength(story), 0, past);
}

/** Makes another story this one's past, with its summaries and all that the writer said of them. */
export async function continueFrom(story: OpenStory, old: OpenStory): Promise<void> {
  const { passages, marks, title, summaries } = old.state;
  if (passages.length === 0) throw new InputError('story.nothingToContinue');
  if (old === story || likeness(passages, story.state.passages) > 0) throw new InputError('story.alreadyHolds');
  // The summaries go first, or the scheduler would set about writing them again.
  await story.addSummaries([...summaries.values()]);
  const joined = () => ({
    type: 'text-replaced' as const,
    ...splicePast(story.state, 0, 0, passages),
    continued: [{ story: old.id, title, length: passages.length }, ...(story.state.continued ?? [])],
    marks: bringMarks(story.state.marks, marks, old.id, Date.now()).marks,
  });
  await story.planAfter(joined());
  // Its site may have taken the story further meanwhile.
  await story.commit(joined());
}

/** Takes away all that continuing from the story `from` brought. */
export async function undoContinue(library: Library, story: OpenStory, from: string): Promise<void> {
  const { state } = story;
  const { continued = [] } = state;
  const index = continued.findIndex((other) => other.story === from);
  const length = continued[index]?.length;
  if (length === undefined) return;
  const at = continuedLength({ ...state, continued: continued.slice(0, index) });
  const text = { ...splicePast(state, at, length), continued: continued.toSpliced(index, 1) };
  await story.commit({ type: 'text-replaced', ...text, marks: takeBackMarks(state.marks, from, Date.now()) });

  // Left here, they would outlast the other story when it is forgotten.
  const gone = new Set(state.passages.slice(at, at + length).map(({ hash }) => hash));
  for (const { hash } of text.passages) gone.delete(hash);
  await library.lock(async () => {
    const removed = restingOn(gone, story.state.summaries);
    await story.store.atomically(async () => {
      const records = await summariesOf(story.store, story.id);
      await release(
        story.store,
        story.id,
        records.filter(({ key }) => removed.has(key)),
      );
    });
    story.dispatch({ type: 'summaries-stored', added: [], removed: [...removed] });
  });
}

/** The keys of the summaries that were made from these passages, or from such summaries. */
function restingOn(hashes: ReadonlySet<string>, summaries: Summaries): Set<string> {
  const keys = new Set<string>();
  for (let before = -1; before < keys.size; ) {
    before = keys.size;
    for (const { key, parts } of summaries.values()) {
      if (parts.some((part) => hashes.has(part) || keys.has(part))) keys.add(key);
    }
  }
  return keys;
}

/** Puts in front of a story what a file of it holds and its page does not. `partial`: the site still has that text. */
export function supplyOlderPart(story: OpenStory, file: readonly KeyedPassage[], partial: boolean): Promise<void> {
  const { state } = story;
  const others = state.passages.slice(0, continuedLength(state));
  const { passages: known, trimmed, ...rest } = splicePast(state, 0, others.length);
  const hashes = new Set(known.map(({ hash }) => hash));
  if (known.length > 0 && !file.some(({ hash, tokens }) => tokens > 3 && hashes.has(hash))) {
    throw new InputError('story.unrelatedFile');
  }
  const { passages } = follow({ passages: file, trimmed: 0 }, known, story.settings, { partial: true });
  const added = passages.length - known.length;
  const own = {
    ...rest,
    passages,
    trimmed: partial && trimmed === 0 ? 0 : trimmed + added,
    returned: rest.returned?.map((place) => place + added),
  };
  return story.commit({ type: 'text-replaced', ...splicePast(own, 0, 0, others) });
}
