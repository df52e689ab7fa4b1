import { branchPoint, forkText } from '../memory/fork';
import { marksForFork } from '../memory/inherited-marks';
import type { Store } from '../store/store';
import type { Selection } from '../story/hidden';
import type { KeyedPassage } from '../story/passage';
import type { OpenStory } from '../story-state/open-story';
import type { Library } from './library';

/** A new story that shows `seen`, with what its parent had before the two parted. It notes what it took. */
export function fork(
  library: Library,
  parent: OpenStory,
  { store, ...address }: { store: Store; origin: string; source: string },
  seen: Selection<KeyedPassage>,
): OpenStory {
  const { state } = parent;
  const text = forkText(state, seen.passages, parent.settings, seen);
  const { marks, taken } = marksForFork(
    state.marks,
    state.passages,
    branchPoint(state.passages, text.passages),
    Date.now(),
  );
  // The anchor numbers the parent's first visible chapter.
  const { trimAnchor, ...unanchored } = state.settings;
  const settings = text.trimmed === state.trimmed ? state.settings : unanchored;
  const { enabled, ...chosen } = settings;
  const forked = {
    from: parent.id,
    marks: taken,
    later: marks.history.length,
    settings: Object.keys(chosen).length,
    past: text.trimmed,
    off: enabled === false,
  };
  const story = library.create(store, { ...address, marks, settings, forked });
  story.dispatch({ type: 'text-replaced', ...text });
  return story;
}
