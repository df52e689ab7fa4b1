import type { Reading } from '../adapter';
import { samePassage } from './splices';

/** How many replies are remembered, so that one which a redo brings back is not taken for a new one. */
const REMEMBERED = 200;

/** Notices a turn that the adapter knew nothing of, whatever route it took: a reply arrives, and no memory went. */
export class MissedTurns {
  private last: Reading | undefined;
  private replies: string[] = [];
  private isAccountedFor = false;

  constructor(private readonly onMissed: () => void) {}

  /** The turn under way has had its memory, or needs none, or its trouble has been reported. */
  accountFor(): void {
    this.isAccountedFor = true;
  }

  follow(reading: Reading | undefined): void {
    const { last } = this;
    this.last = reading;
    const newest = reading?.passages.at(-1);
    // A site that holds its memory ahead of time is not asked for each turn.
    if (!newest || reading?.delivery !== 'ask') return;
    const isAppended = last !== undefined && hasGrown(last, reading);
    if (newest.by !== 'model') {
      if (isAppended) this.isAccountedFor = false;
      return;
    }
    if (this.replies.includes(newest.text)) return;
    this.replies = [...this.replies.slice(-REMEMBERED), newest.text];
    // A greeting, or a narrator's line after another's reply, answers no turn.
    if (!isAppended || reading.passages.at(-2)?.by !== 'writer') return;
    if (!this.isAccountedFor) this.onMissed();
    this.isAccountedFor = false;
  }
}

/** By one turn at most. More than that was loaded from elsewhere. */
function hasGrown({ id, passages: earlier }: Reading, now: Reading): boolean {
  const added = now.passages.length - earlier.length;
  return id === now.id && added > 0 && added <= 2 && samePassage(earlier.at(-1), now.passages[earlier.length - 1]);
}
