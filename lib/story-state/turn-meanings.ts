import { blend, type Vector } from '../embeddings/vector';
import { LEAD_UP_WEIGHT } from '../recall/query';
import type { Meaning } from '../recall/rank';
import type { Passage } from '../story/passage';
import { termsOf, wordsOf } from '../story/terms';
import type { StoryVectors } from './story-vectors';

/** The next turn follows from the end of a long text, so no more than this of it is embedded. */
const MEANING_LENGTH = 600;
const SAMPLES = 24;
/** These make up a tenth or more of any English story, and next to nothing of one in another language. */
const ENGLISH = new Set('the and that with you your she his they this it my'.split(' '));
const ENGLISH_SHARE = 0.04;
/** What was typed stands for the turn if the turn has this share of its terms. */
const MOSTLY = 0.6;
/** A chat with only two speakers in this many of its last passages is one-to-one. */
const RECENT_PASSAGES = 30;
const NAME = /,? ?(\p{Lu}\p{L}+)(?:['’]s)?,?/gu;

/**
 * The part of a turn that is embedded. In a one-to-one chat the speakers' names are left out: they are all over the
 * story, and the model would find any line with them nearer than the one about the turn's subject. Keywords still weigh them.
 */
export function gistOf(text: string, passages: readonly Passage[]): string {
  const speakers = new Set(passages.slice(-RECENT_PASSAGES).flatMap(({ speaker }) => speaker ?? []));
  const names = speakers.size > 2 ? [] : [...speakers].flatMap((speaker) => speaker.split(' '));
  const end = text.trim().slice(-MEANING_LENGTH);
  return end.replace(NAME, (whole, name) => (names.includes(name) ? '' : whole)).trim();
}

/** The model knows only English. To it, any two texts in another language mean much the same. */
export function isEnglish(texts: readonly string[]): boolean {
  const step = Math.ceil(texts.length / SAMPLES);
  const words = texts.flatMap((text, at) => (at % step === 0 ? wordsOf(text) : []));
  return words.filter(({ lower }) => ENGLISH.has(lower)).length > ENGLISH_SHARE * words.length;
}

/** What the next turn means. A send cannot wait for the model, so the turn is embedded before it is sent. */
export class TurnMeanings {
  /** Turns that were foreseen, by their text, oldest first. */
  readonly #foreseen = new Map<string, Vector>();
  #typed?: string;
  #isBusy = false;
  /** The same parts give the same object, by which the index knows what it has compared already. */
  #blended?: { own?: Vector; before?: Vector; query: Vector };

  constructor(
    private readonly vectors: StoryVectors,
    private readonly gistOf: (text: string) => string,
  ) {}

  /** Embeds what the writer has typed so far. While the model is busy, only the newest text waits. */
  async typed(text: string): Promise<void> {
    this.#typed = text;
    if (this.#isBusy) return;
    this.#isBusy = true;
    for (let next: string | undefined = text; next !== undefined; next = this.#typed) {
      this.#typed = undefined;
      await this.foresee([next]);
    }
    this.#isBusy = false;
  }

  /** Embeds these turns, and lets go of those foreseen before. */
  async foresee(turns: readonly string[]): Promise<void> {
    const made: [string, Vector][] = [];
    for (const text of turns.map(this.gistOf)) {
      const vector = text && (this.#foreseen.get(text) ?? (await this.vectors.embed(text)));
      if (vector) made.push([text, vector]);
    }
    if (made.length > 0) this.#foreseen.clear();
    for (const [text, vector] of made) this.#foreseen.set(text, vector);
  }

  of(turn: string, leadUp: string): Meaning | undefined {
    const gist = this.gistOf(turn);
    const own = this.#foreseen.get(gist) ?? this.vectors.get(gist) ?? this.#nearly(turn);
    const before = this.vectors.get(this.gistOf(leadUp));
    const parts = [
      ...(own ? [{ vector: own, weight: 1 }] : []),
      ...(before ? [{ vector: before, weight: LEAD_UP_WEIGHT }] : []),
    ];
    if (parts.length === 0) return undefined;
    const last = this.#blended;
    const query = last && last.own === own && last.before === before ? last.query : blend(parts);
    this.#blended = { own, before, query };
    return { query, weight: own ? 1 : LEAD_UP_WEIGHT, of: (text) => this.vectors.get(text) };
  }

  /** The last words may have been typed too late, and a site may change a turn as it sends it. */
  #nearly(turn: string): Vector | undefined {
    const sent = new Set(termsOf(turn.slice(-2 * MEANING_LENGTH)));
    return [...this.#foreseen].find(([text]) => {
      const terms = termsOf(text);
      return terms.length > 0 && terms.filter((term) => sent.has(term)).length >= MOSTLY * terms.length;
    })?.[1];
  }
}
