import { InputError } from '../errors';
import { type Followed, follow } from '../memory/follow';
import { bringMarks } from '../memory/inherited-marks';
import type { KeyedPassage } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { likeness } from './likeness';

// A story's past is the text in front of what its site shows. These are the writer's ways to change it.

export function withPast({ passages, trimmed, cut }: Followed, past: readonly KeyedPassage[]): Followed {
  return { passages: [...past, ...passages], trimmed: trimmed + past.length, cut };
}

/** Makes another story this one's past, with its summaries and all that the writer said of them. */
export async function continueFrom(story: OpenStory, old: OpenStory): Promise<void> {
  const { passages, marks } = old.state;
  if (passages.length === 0) throw new InputError('story.nothingToContinue');
  if (old === story || likeness(passages, story.state.passages) > 0) {
    throw new InputError('story.alreadyHolds');
  }
  const summaries = [...old.state.summaries.values()];
  // The summaries go first, or the scheduler would set about writing them again.
  await story.addSummaries(summaries);
  const joined = () => ({
    type: 'text-replaced' as const,
    ...withPast(story.state, passages),
    settings: { ...old.state.settings, enabled: true, trimAnchor: 0, ...story.state.settings },
    marks: bringMarks(story.state.marks, marks, old.id, Date.now()).marks,
  });
  await story.planAfter(joined());
  // Its site may have taken the story further meanwhile.
  await story.commit(joined());
}

/** Puts in front of a story what a file of it holds and its page does not. `partial`: the site still has that text. */
export function supplyOlderPart(story: OpenStory, file: readonly KeyedPassage[], partial: boolean): Promise<void> {
  const { passages: known, trimmed, cut } = story.state;
  const hashes = new Set(known.map(({ hash }) => hash));
  if (known.length > 0 && !file.some(({ hash, tokens }) => tokens > 3 && hashes.has(hash))) {
    throw new InputError('story.unrelatedFile');
  }
  const { passages } = follow({ passages: file, trimmed: 0 }, known, story.settings, { partial: true });
  return story.commit({
    type: 'text-replaced',
    passages,
    cut,
    trimmed: partial && trimmed === 0 ? 0 : trimmed + passages.length - known.length,
  });
}
