import { termsOf } from '../../story/terms';
import { type Language, languageOf } from '../language';
import type { Line } from '../task';
import { plainWords, wording } from '../words';

const LABELLED = /^([^:\n]{1,40}): (.*)/su;
const MOST_SUPPORTING = 3;

/** What a summary may draw on, ready for looking things up. */
export class Evidence {
  readonly text: string;
  readonly language: Language;
  readonly words: ReadonlySet<string>;
  private readonly wording: string;
  private readonly terms: ReadonlySet<string>;
  /** For each term, the pieces that hold it. */
  private readonly holders = new Map<string, Line[]>();

  /** For each speaker, the words of all their turns. */
  private readonly speech = new Map<string, string>();

  constructor(
    private readonly pieces: readonly Line[],
    names: readonly string[],
  ) {
    const story = pieces.map(({ text }) => text).join('\n');
    this.text = [story, ...names].join('\n');
    this.language = languageOf(story);
    // A name that is drawn out or hyphenated in the story is written whole in a summary.
    const whole = this.text.replace(/(?<=\p{L})['’-](?=\p{L})/gu, '');
    // In "Unit7", the name is found by its letters alone.
    this.words = new Set(plainWords(`${this.text} ${whole} ${whole.replace(/\d+/g, ' ')}`));
    this.wording = wording(story);
    this.terms = new Set(termsOf(this.text));
    for (const piece of pieces) {
      const [, speaker, words = ''] = piece.text.match(LABELLED) ?? [];
      if (speaker) this.speech.set(speaker, (this.speech.get(speaker) ?? '') + wording(words));
      for (const term of new Set(termsOf(piece.text))) {
        const holders = this.holders.get(term) ?? [];
        holders.push(piece);
        this.holders.set(term, holders);
      }
    }
  }

  /** Also of a text too plain for its language to be named. */
  get isEnglish(): boolean {
    return this.language.name ? this.language.name === 'English' : this.words.has('the');
  }

  /** How often the source has these very words, in this order. */
  copies(text: string): number {
    const words = wording(text);
    let count = 0;
    for (let at = this.wording.indexOf(words); at >= 0; at = this.wording.indexOf(words, at + 1)) count++;
    return count;
  }

  /** What a sentence that opens with a speaker's label gives to whom. Turns with no full stop run together in one. */
  turnsIn(sentence: string): { speaker: string; words: string }[] {
    const speakers = [...this.speech.keys()];
    const turns: { speaker: string; words: string }[] = [];
    let speaker: string | undefined;
    for (const stretch of sentence.split(/(?<=: )/)) {
      const next = speakers.find((name) => stretch === `${name}: ` || (speaker && stretch.endsWith(` ${name}: `)));
      if (speaker) turns.push({ speaker, words: next ? stretch.slice(0, -next.length - 2) : stretch });
      speaker = next ?? speaker;
      if (!speaker) break;
    }
    return turns;
  }

  said(speaker: string, words: string): boolean {
    return this.speech.get(speaker)?.includes(wording(words)) ?? false;
  }

  /** The share of the text's terms that the source has too. Numbers have a check of their own. */
  overlap(text: string): number {
    const terms = [...new Set(termsOf(text))].filter((term) => !/^\d/.test(term));
    return terms.length === 0 ? 1 : terms.filter((term) => this.terms.has(term)).length / terms.length;
  }

  /** The passage that shares the most with a sentence, rare terms counting most. It supports; it does not prove. */
  bestPassage(sentence: string): number {
    return (this.bestPiece(new Set(termsOf(sentence))) ?? this.pieces[0])?.passage ?? 0;
  }

  /** The best passage for a fact, then any that supplies two or more of the terms that those before it lack. */
  supporting(fact: string): number[] {
    const lacking = new Set(termsOf(fact));
    const found = new Set([this.bestPassage(fact)]);
    for (let piece = this.bestPiece(lacking); piece && found.size < MOST_SUPPORTING; piece = this.bestPiece(lacking)) {
      if (termsOf(piece.text).filter((term) => lacking.delete(term)).length < 2) break;
      found.add(piece.passage);
    }
    return [...found];
  }

  private bestPiece(terms: ReadonlySet<string>): Line | undefined {
    const scores = new Map<Line, number>();
    for (const term of terms) {
      const holders = this.holders.get(term) ?? [];
      const worth = Math.log(1 + this.pieces.length / holders.length);
      for (const piece of holders) scores.set(piece, (scores.get(piece) ?? 0) + worth);
    }
    const [best] = [...scores].sort(([a, x], [b, y]) => y - x || a.text.length - b.text.length);
    return best?.[0];
  }
}
