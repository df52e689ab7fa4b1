import { mapInSlices } from '../platform/time-slices';
import type { LeftOutView, PassageView } from '../protocol/views';
import { leftOutOf } from '../story/cleaning';
import { usablePatterns } from '../story/cleaning/patterns';
import type { OpenStory } from '../story-state/open-story';

const MOST_PASSAGES = 500;

/** A passage as memory reads it, with what was taken out. */
export function passageView({ state, input }: OpenStory, index: number): PassageView {
  const { text = '', speaker, by } = input.passages[index] ?? {};
  const distinct = new Map(leftOutOf(state.passages, index, state.marks).map((part) => [part.text, part]));
  const leftOut = [...distinct.values()].map((part) => ({
    ...part,
    mark: state.marks.broughtBack.find((mark) => mark.text === part.text)?.id,
  }));
  return { text, speaker, by, index, leftOut };
}

/** The writer's patterns, and the first `count` of the passages that have something left out. */
export async function leftOutView(story: OpenStory, count: number): Promise<LeftOutView> {
  const { passages, marks } = story.state;
  const parts = await mapInSlices([...passages.keys()], (index) => leftOutOf(passages, index, marks));
  const touched = parts.flatMap((own, index) => (own.length > 0 ? index : []));
  return {
    patterns: await mapInSlices(marks.patterns, ({ id, text }) => {
      const [pattern] = usablePatterns([text]);
      const found = parts.filter((own) => own.some((part) => part.reason === 'pattern' && pattern?.test(part.text)));
      return { id, text, passages: found.length };
    }),
    total: touched.length,
    passages: touched.slice(0, Math.min(count, MOST_PASSAGES)).map((index) => passageView(story, index)),
  };
}
