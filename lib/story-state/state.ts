import type { Followed } from '../memory/followed';
import type { Settings } from '../memory/settings';
import type { Summaries } from '../memory/summary';
import type { Trust } from '../scheduler/trust';
import type { Preferences, ReceiptRecord } from '../store/records';
import type { StoryFields } from '../store/stories';

/** What all stories share. */
export interface Defaults extends Pick<Preferences, 'settings' | 'spans'> {
  /** Settings that outrank the writer's and are never saved, as the command line's model does. */
  overrule: Partial<Settings>;
  trust: Trust;
}

/** The part of a story that is its record and its text. */
export interface StoredStory extends StoryFields, Followed {}

/** All that a story is. It is a value: only `reduce` makes the next one. */
export interface StoryState extends Readonly<StoredStory> {
  readonly summaries: Summaries;
  readonly receipts: readonly ReceiptRecord[];
  readonly defaults: Defaults;
}
