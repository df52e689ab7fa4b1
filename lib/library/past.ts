import { InputError } from '../errors';
import { follow, reverseCut } from '../memory/follow';
import { resolveSettings } from '../memory/settings';
import { mergeMarks } from '../store/merge-marks';
import type { KeyedPassage } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import { likeness } from './likeness';
import { planAhead } from './planning-ahead';

// A story's past is the text in front of what its site shows. These are the writer's ways to change it.

export function reverseLastCut(story: OpenStory): Promise<void> {
  const { passages, trimmed, cut } = reverseCut(story.state);
  return story.change({ passages, trimmed, cut });
}

export function withPast({ state }: OpenStory, past: readonly KeyedPassage[]) {
  return { passages: [...past, ...state.passages], trimmed: state.trimmed + past.length };
}

/** Makes another story this one's past, with its summaries and all that the writer said of them. */
export async function continueFrom(story: OpenStory, old: OpenStory): Promise<void> {
  const { passages, marks } = old.state;
  if (passages.length === 0) throw new InputError('That story has no text to continue from.');
  if (old === story || likeness(passages, story.state.passages) > 0) {
    throw new InputError('This story already holds most of that one.');
  }
  const summaries = [...old.input.summaries.values()];
  // The summaries go first, or the scheduler would set about writing them again.
  await story.saver.keep(summaries);
  const joined = () => ({
    ...withPast(story, passages),
    settings: { ...old.state.settings, enabled: true, trimAnchor: 0, ...story.state.settings },
    marks: mergeMarks(marks, story.state.marks),
  });
  const change = joined();
  await planAhead(story, { ...change, settings: resolveSettings(story.home.globalSettings, change.settings) });
  // Its site may have taken the story further meanwhile.
  await story.change(joined());
}

/** Puts in front of a story what a file of it holds and its page does not. `partial`: the site still has that text. */
export function supplyOlderPart(story: OpenStory, file: readonly KeyedPassage[], partial: boolean): Promise<void> {
  const { passages: known, trimmed } = story.state;
  const hashes = new Set(known.map(({ hash }) => hash));
  if (known.length > 0 && !file.some(({ hash, tokens }) => tokens > 3 && hashes.has(hash))) {
    throw new InputError('That file has no text in common with the open story. Export the story again.');
  }
  const { passages } = follow({ passages: file, trimmed: 0 }, known, story.settings, { partial: true });
  return story.change({ passages, trimmed: partial && trimmed === 0 ? 0 : trimmed + passages.length - known.length });
}
