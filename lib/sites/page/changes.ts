import { type Passage, sameCuts, withSpeaker } from '../../story/passage';
import { withoutThinking } from '../../story/thinking';
import { samePassage } from './splices';

/** More passages than this have not just been reworded, and take too long to search. */
const MOST_SEARCHED = 20;
/** What comes before a sentence, and not before a clause of one. */
const SENTENCE_START = /(^|[^\p{L}\p{N}\s,])\s*$/u;

/** What has become of a story's passages between two readings. */
export class Changes {
  /** The places of the passages that are no longer there as they were, in order. */
  readonly gone: number[] = [];
  /** How many passages at the start are untouched. */
  readonly untouched: number;
  /** The places of the passages that are new, in the later reading. */
  private readonly added: number[] = [];

  constructor(
    private readonly earlier: readonly Passage[],
    private readonly later: readonly Passage[],
  ) {
    let [start, oldEnd, newEnd] = [0, earlier.length, later.length];
    while (start < oldEnd && samePassage(earlier[start], later[start])) start++;
    while (oldEnd > start && newEnd > start && samePassage(earlier[oldEnd - 1], later[newEnd - 1])) {
      oldEnd--;
      newEnd--;
    }
    this.untouched = start;

    const unmatched = new Map<string | undefined, number[]>();
    for (let at = newEnd - 1; at >= start; at--) {
      const places = unmatched.get(later[at]?.text);
      if (places) places.push(at);
      else unmatched.set(later[at]?.text, [at]);
    }
    for (let at = start; at < oldEnd; at++) {
      const places = unmatched.get(earlier[at]?.text) ?? [];
      const match = places.findLastIndex((place) => samePassage(earlier[at], later[place]));
      if (match < 0) this.gone.push(at);
      else places.splice(match, 1);
    }
    for (const places of unmatched.values()) for (const place of places) this.added.push(place);
    this.added.sort((a, b) => a - b);
  }

  /** Whether the passage that stood at `place` has only been added to, or at least still says `quote`. */
  keeps(place: number, quote?: string): boolean {
    const old = this.earlier[place];
    if (!old || this.gone.length > MOST_SEARCHED) return false;
    const label = withSpeaker({ ...old, text: '' });
    const words = quote?.startsWith(label) ? quote.slice(label.length) : quote;
    return this.added.slice(0, MOST_SEARCHED).some((at) => {
      const now = this.later[at];
      if (!now || now.speaker !== old.speaker || mayHideMore(old, now)) return false;
      return says(now.text, old.text) || (words && says(withoutThinking(now.text), words));
    });
  }

  /** Where the boundary after the first `count` passages now stands. */
  moved(count: number): number {
    let place = count - this.gone.filter((at) => at < count).length;
    for (const at of this.added) if (at < place) place++;
    return place;
  }
}

/** Words that are still there may have been put out of character, or into a panel. Only the background can tell. */
function mayHideMore(old: Passage, now: Passage): boolean {
  const marks = ({ text }: Passage) => text.match(/[<[({|`]|\booc\b/gi)?.length ?? 0;
  return marks(now) > marks(old) || !sameCuts(old, now);
}

function says(text: string, words: string): boolean {
  const at = text.indexOf(words);
  return at >= 0 && SENTENCE_START.test(text.slice(Math.max(0, at - 4), at));
}
