import { stepsToAntecedent } from '../story/actors';
import { type Sentence, type Taste, Worth } from './draft-worth';

export interface Candidate extends Sentence {
  passage: number;
  /** How far back the sentence is that says who speaks it, or 0. */
  cue: number;
}

/** Each stretch of a text gets its own share, of about this many tokens. That spreads a draft, in linear time. */
const STRETCH_TOKENS = 200;
const ZONES = 4;
const TOP_UP_ROUNDS = 4;
const MOST_ANTECEDENTS = 3;

/** Picks a text's best sentences, each with those that it leans on, and none twice. */
export class Picker<T extends Candidate> {
  readonly #candidates: readonly T[];
  readonly #worth: Worth;
  readonly #kept = new Set<number>();
  readonly #texts = new Set<string>();
  readonly #needs = new Map<number, readonly number[] | undefined>();
  readonly #evenness: number;
  #spent = 0;

  constructor(candidates: readonly T[], taste: Taste) {
    this.#evenness = taste.evenness;
    this.#candidates = candidates;
    this.#worth = new Worth(candidates, taste);
  }

  /** Picks from the candidates from `from` up to `to`, for at most `tokens`. */
  spread(from: number, to: number, tokens: number): void {
    const own = this.#candidates.slice(from, to);
    const total = own.reduce((sum, candidate) => sum + candidate.tokens, 0);
    const spent = this.#spent;
    if (total <= tokens) {
      this.#keep(own.map((_, at) => from + at));
      return;
    }
    const stretches = Math.ceil(tokens / STRETCH_TOKENS);
    let start = from;
    let read = 0;
    let done = 0;
    for (const [at, candidate] of own.entries()) {
      read += candidate.tokens;
      if (read * stretches < total * (done + 1)) continue;
      this.#fill(start, from + at + 1, spent + (tokens * read) / total);
      start = from + at + 1;
      done = Math.floor((read * stretches) / total);
    }
  }

  /** Spends the rest of `limit` on the best sentences, wherever they are. */
  topUp(limit: number): void {
    // Taking a sentence lowers the worth of others, so they are ranked again after each part of what is left.
    for (let round = TOP_UP_ROUNDS; round > 0; round--) {
      const enough = this.#spent + (limit - this.#spent) / round;
      const ranked = this.#candidates.flatMap(({ tokens }, index) =>
        this.#spent + tokens <= limit && !this.#kept.has(index) ? { index, worth: this.#worth.of(index) } : [],
      );
      for (const { index, worth } of ranked.sort((a, b) => b.worth - a.worth)) {
        if (this.#spent >= enough) break;
        const group = this.#group(index, limit);
        if (round === 1 || this.#meanWorth(group) > 0.8 * worth) this.#keep(group);
      }
    }
  }

  /** What has been picked from `from` up to `to`, in order. */
  picked(from: number, to: number): T[] {
    return this.#candidates.slice(from, to).filter((_, at) => this.#kept.has(from + at));
  }

  /** Keeps taking the best sentence of a stretch until `limit` tokens are spent in all. */
  #fill(from: number, to: number, limit: number): void {
    const crowding = new Array<number>(ZONES).fill(0);
    const zoneOf = (index: number) => Math.floor(((index - from) * ZONES) / (to - from));
    const share = limit - this.#spent;
    for (;;) {
      let best: number[] = [];
      let bestWorth = 0;
      for (let index = from; index < to; index++) {
        const room = 1 / (1 + this.#evenness * (crowding[zoneOf(index)] ?? 0));
        if (this.#worth.of(index) * room <= bestWorth) continue;
        const group = this.#group(index, limit);
        const worth = this.#meanWorth(group) * room;
        if (worth > bestWorth) [best, bestWorth] = [group, worth];
      }
      const [chosen] = best;
      if (chosen === undefined) return;
      const zone = zoneOf(chosen);
      crowding[zone] = (crowding[zone] ?? 0) + (this.#cost(best) * ZONES) / share;
      this.#keep(best);
    }
  }

  /** A sentence with those that it cannot do without. Empty if it says nothing new, or they do not fit. */
  #group(index: number, limit: number): number[] {
    const candidate = this.#candidates[index];
    if (!candidate || this.#spent + candidate.tokens > limit || this.#texts.has(candidate.text)) return [];
    if (this.#worth.of(index) === 0) return [];
    if (!this.#needs.has(index)) this.#needs.set(index, this.#withAntecedents(index, MOST_ANTECEDENTS));
    const group = (this.#needs.get(index) ?? []).filter((member) => !this.#kept.has(member));
    return this.#spent + this.#cost(group) <= limit ? group : [];
  }

  #withAntecedents(index: number, most: number): readonly number[] | undefined {
    const candidate = this.#candidates[index];
    if (!candidate || (candidate.footing !== 'leans' && !candidate.cue)) return [index];
    const steps =
      candidate.cue ||
      stepsToAntecedent(candidate, (back) => {
        const earlier = this.#candidates[index - back];
        return candidate.fromChat && earlier?.passage !== candidate.passage ? undefined : earlier;
      });
    if (!steps) return candidate.fromChat ? [index] : undefined;
    const before = most > 0 ? this.#withAntecedents(index - steps, most - 1) : undefined;
    return before && [index, ...before];
  }

  #cost(group: readonly number[]): number {
    return group.reduce((sum, index) => sum + (this.#candidates[index]?.tokens ?? 0), 0);
  }

  #meanWorth(group: readonly number[]): number {
    const sum = group.reduce((all, index) => all + this.#worth.of(index) * this.#cost([index]), 0);
    return group.length > 0 ? sum / this.#cost(group) : 0;
  }

  #keep(group: readonly number[]): void {
    this.#spent += this.#cost(group);
    for (const index of group) {
      this.#kept.add(index);
      this.#texts.add(this.#candidates[index]?.text ?? '');
      this.#worth.said(index);
    }
  }
}
