import type { Capacity } from '../../memory/capacity';
import type { RenderedMemory } from '../../memory/render';
import { type Passage, withSpeaker } from '../../story/passage';
import { countTokens, lengthWithin } from '../../story/tokens';
import { lateBlocks, tokensOf } from './blocks';
import { type Located, locate } from './locate';

/** In prose, recall goes where an author's note would: near the end, but not in the way of the last lines. */
const PROSE_DEPTH = 3;

/** A prompt that is one text, and what it takes to put a memory in it. */
export class TextPrompt {
  /** The tokens that the story's part of the prompt may hold. */
  private readonly storyTokens: number;
  private readonly start: number;

  private constructor(
    private readonly text: string,
    private readonly passages: readonly Passage[],
    private readonly located: Located,
    private readonly promptTokens: number,
  ) {
    this.start = located.places[0]?.start ?? 0;
    const free = promptTokens - countTokens(text.slice(0, this.start));
    this.storyTokens = located.cut ? Math.min(free, countTokens(text.slice(this.start))) : free;
  }

  /** Nothing if the prompt does not end with this story. */
  static of(text: string, passages: readonly Passage[], promptTokens: number): TextPrompt | undefined {
    const located = locate(text, passages);
    return located && new TextPrompt(text, passages, located, promptTokens);
  }

  capacity(): Capacity {
    const { first, places } = this.located;
    const surplus = places.map(({ end }, i) => {
      const wrapped = this.text.slice(places[i - 1]?.end ?? this.start, end);
      return countTokens(wrapped) - countTokens(withSpeaker(this.passages[first + i] ?? { text: '' }));
    });
    const passageOverhead = Math.max(1, surplus.toSorted((a, b) => a - b)[Math.floor(surplus.length * 0.75)] ?? 0);
    const tail = countTokens(this.text.slice(places.at(-1)?.end));
    const others = surplus.reduce((sum, tokens) => sum + Math.max(0, tokens - passageOverhead), tail);
    return {
      promptTokens: this.promptTokens,
      // In steps, so that the timeline does not change with every few letters that the page cuts.
      storyTokens: Math.floor((this.storyTokens - others - 16) / 64) * 64,
      passageOverhead,
      placesAtDepth: true,
      omits: true,
    };
  }

  /** As much goes from the story's old end as there is no room for. `stableElsewhere` leaves that part to the caller. */
  withMemory(memory: RenderedMemory, stableElsewhere = false): string {
    const { first, places, opened } = this.located;
    const added = tokensOf(memory);
    const excess = Math.min(added, countTokens(this.text.slice(this.start)) + added - this.storyTokens);
    let [from, kept, freed] = [this.start, 0, 0];
    for (const { end } of places.slice(0, -1)) {
      if (freed >= excess && first + kept >= memory.omit) break;
      freed += countTokens(this.text.slice(from, end)) - 1;
      [from, kept] = [end, kept + 1];
    }
    // The marker that opened the oldest turn is still in place, and must not be doubled.
    const { by } = this.passages[first] ?? {};
    if (opened && by && by === this.passages[first + kept]?.by) from = places[kept]?.start ?? from;
    from = this.pastTokens(from, excess - freed);

    const pieces = [this.text.slice(0, this.start)];
    if (memory.stable && !stableElsewhere) pieces.push(memory.stable, '\n\n');
    for (const { text, depth } of lateBlocks(memory, this.passages.at(-1)?.by ? 1 : PROSE_DEPTH)) {
      const at = Math.max(from, places[Math.max(kept, places.length - Math.max(1, depth))]?.start ?? 0);
      pieces.push(this.text.slice(from, at), text, '\n\n');
      from = at;
    }
    return pieces.join('') + this.text.slice(from);
  }

  /** For a last passage so long that it fills the prompt alone. At least half of it stays. */
  private pastTokens(from: number, tokens: number): number {
    const limit = (from + (this.located.places.at(-1)?.end ?? from)) / 2;
    if (tokens <= 0) return from;
    const at = from + lengthWithin(this.text.slice(from, Math.max(from, limit - 40)), tokens + 2);
    return at === from ? from : at + Math.max(0, this.text.slice(at, at + 40).search(/[\s。]/) + 1);
  }
}
