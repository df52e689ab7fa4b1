import type { Capacity } from '../memory/capacity';
import { type Circumstances, follow } from '../memory/follow';
import { type Followed, reverseCut, textOf, visible } from '../memory/followed';
import type { Marks } from '../memory/marks';
import type { Settings } from '../memory/settings';
import type { Summary } from '../memory/summary';
import type { ReceiptRecord } from '../store/records';
import { samePassages } from '../store/stories';
import type { KeyedPassage } from '../story/passage';
import { settingsOf } from './input';
import type { Defaults, StoredStory, StoryState } from './state';

/** A story as a site or a file shows it. */
export interface Shown extends Circumstances {
  passages: readonly KeyedPassage[];
  title: string;
  capacity?: Capacity;
  instance?: string;
}

/** Everything that can happen to a story. */
export type StoryEvent =
  | ({ type: 'shown' } & Shown)
  /** The site or the file now knows it by another name. */
  | { type: 'moved'; source: string }
  /** The writer's own name for it. */
  | { type: 'renamed'; name: string }
  | { type: 'cut-reversed' }
  /** The writer's own change to its text, with whatever goes with that. */
  | ({ type: 'text-replaced' } & Followed & Partial<Pick<StoredStory, 'title' | 'marks' | 'settings'>>)
  | { type: 'marks-changed'; marks: Marks }
  | { type: 'settings-changed'; settings: Partial<Settings> }
  | { type: 'defaults-changed'; defaults: Defaults }
  /** The store's copy has been merged with a backup's. */
  | { type: 'reloaded'; story: StoredStory }
  | { type: 'summaries-stored'; added: readonly Summary[]; removed?: readonly string[] }
  | { type: 'receipts-changed'; receipts: readonly ReceiptRecord[] };

/** The state after an event, or the same state if it changes nothing. */
export function reduce(state: StoryState, event: StoryEvent, now: number): StoryState {
  const updated = (changes: Partial<StoredStory>) => ({ ...state, ...changes, updatedAt: now });
  switch (event.type) {
    case 'shown':
      return shown(state, event, now);
    case 'moved':
      return { ...state, source: event.source };
    case 'renamed':
      return { ...state, name: { text: event.name, at: Math.max(now, (state.name?.at ?? 0) + 1) } };
    case 'cut-reversed':
      return updated(textOf(reverseCut(state)));
    case 'text-replaced': {
      const { title = state.title, marks = state.marks, settings = state.settings } = event;
      return updated({ ...textOf(event), title, marks, settings });
    }
    case 'marks-changed':
      return updated({ marks: event.marks });
    case 'settings-changed':
      // Once the writer has switched a fork on, the switch is its own.
      return updated({
        settings: event.settings,
        forked: state.forked && { ...state.forked, off: state.forked.off && event.settings.enabled === false },
      });
    case 'defaults-changed':
      return { ...state, defaults: event.defaults };
    case 'reloaded':
      return { ...state, ...event.story, ...textOf(event.story) };
    case 'summaries-stored': {
      const summaries = new Map(state.summaries);
      for (const summary of event.added) summaries.set(summary.key, summary);
      for (const key of event.removed ?? []) summaries.delete(key);
      return { ...state, summaries };
    }
    case 'receipts-changed':
      return { ...state, receipts: event.receipts };
  }
}

function shown(state: StoryState, event: Shown, now: number): StoryState {
  const { passages, title, capacity, partial, putAway = 0, instance = state.instance } = event;
  const about = { title, capacity, instance };
  const isPutAwayAlike = (state.putAway ?? 0) === Math.max(0, putAway - (state.returned?.length ?? 0));
  if (!isPutAwayAlike || !readsAs(state, passages, partial)) {
    return { ...state, ...textOf(follow(state, passages, settingsOf(state), event)), ...about, updatedAt: now };
  }
  const before = { title: state.title, capacity: state.capacity, instance: state.instance };
  return JSON.stringify(about) === JSON.stringify(before) ? state : { ...state, ...about };
}

/** Whether the story stands as a page shows it. Another tab may have taken it further. */
export function readsAs(story: Followed, seen: readonly KeyedPassage[], partial = false): boolean {
  const shown = visible(story);
  return samePassages(partial ? shown.slice(Math.max(0, shown.length - seen.length)) : shown, seen);
}
