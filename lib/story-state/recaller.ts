import { type Character, findCast } from '../cast';
import type { Recall } from '../memory/compose';
import type { CastEdit } from '../memory/marks';
import type { Plan, PlanInput } from '../memory/tree';
import { latestTurn } from '../memory/turns';
import { giveWay } from '../platform/time-slices';
import { RecallIndex } from '../recall';
import type { KeyedPassage } from '../story/passage';
import type { StoryVectors } from './story-vectors';
import { gistOf, isEnglish, TurnMeanings } from './turn-meanings';

/** Each slice also costs a look at all before it, so slices grow. */
const sliceAfter = (indexed: number) => Math.max(100, indexed >> 6);
/** More passages than this, put in front of a story, are too many to read in one go. */
const LONG_PAST = 1000;
const CAST_SLICE = 2048;
/** How long the index may keep the worker from its messages, or a send from its answer. */
const SLICE_MS = 10;
const SEND_MS = 80;
/** Aliases only widen the search of old text, so those of this many passages ago will do. */
const CAST_LAG = 20;

/** A swipe or a deleted reply makes an earlier passage the turn again. */
const LAST_TURNS = 4;

/** The story as it stands. */
interface Current {
  readonly input: PlanInput;
  readonly plan: Plan;
  readonly recalls: boolean;
}

/**
 * One story's recall index, vectors and cast list. Building them for a long story takes longer than a send can wait,
 * so they are built in the background, and a send that comes first searches the part that is ready.
 */
export class Recaller {
  readonly #index = new RecallIndex();
  #indexed = 0;
  #first?: KeyedPassage;
  #cast?: { passages: readonly KeyedPassage[]; edits: readonly CastEdit[]; characters: Character[] };
  readonly #turns?: TurnMeanings;
  #isEnglish = false;
  #revision = 0;
  /** What vectors were last asked for. */
  #embedded?: Current;
  #warming?: Promise<void>;

  constructor(
    private readonly current: () => Current,
    private readonly vectors: StoryVectors | undefined,
    private readonly onChange: () => void,
  ) {
    this.#turns = vectors && new TurnMeanings(vectors, (text) => gistOf(text, this.#text.passages));
  }

  /** It goes up when the same search may give a better answer than before. */
  get revision(): number {
    return this.#revision;
  }

  get isWarm(): boolean {
    return this.#cast !== undefined && this.#indexed === this.#text.passages.length;
  }

  cast(): Character[] {
    const { passages, edits } = this.#text;
    if (this.#cast?.passages !== passages || this.#cast.edits !== edits) {
      this.#cast = { passages, edits, characters: findCast(passages, edits) };
    }
    return this.#cast.characters;
  }

  /** What recall needs to answer this query, or else the story's latest turn. */
  for(query?: string): Recall {
    const started = performance.now();
    const isWhole = this.#build(SEND_MS);
    const hasTime = isWhole && this.#indexed <= CAST_SLICE && performance.now() - started < SEND_MS / 2;
    const characters = this.#cast?.characters ?? (hasTime ? this.cast() : []);
    const turn = query === undefined ? latestTurn(this.#text.passages) : { query, leadUp: '' };
    return {
      ...turn,
      index: this.#index,
      aliases: characters.map(({ name, aliases }) => [name, ...aliases]),
      meaning: this.#usesMeaning && this.#isEnglish ? this.#turns?.of(turn.query, turn.leadUp) : undefined,
    };
  }

  /** Embeds what the writer is typing. */
  async typed(text: string): Promise<void> {
    if (!this.#usesMeaning) return;
    await this.warm();
    if (!this.#isEnglish) return;
    await this.#turns?.typed(text);
    const { query, leadUp } = latestTurn([...this.#text.passages.slice(-LAST_TURNS), { text }]);
    const meaning = this.#turns?.of(query, leadUp);
    if (meaning) this.#index.compareAhead(meaning);
    this.#revision++;
  }

  /** For a caller that can wait: it resolves once these queries would be answered with all that there is to know. */
  async ready(queries: readonly string[], onProgress?: (left: number) => void): Promise<void> {
    if (!this.current().recalls) return;
    await this.#read();
    await this.#embed(onProgress);
    if (this.#usesMeaning && this.#isEnglish) await this.#turns?.foresee(queries);
    this.#revision++;
  }

  /** It resolves once keywords can be searched. Vectors follow in the background. */
  async warm(): Promise<void> {
    await this.#read();
    if (this.#embedded !== this.current()) void this.#embed();
  }

  close(): void {
    this.vectors?.close();
  }

  get #text() {
    const { passages, marks } = this.current().input;
    return { passages, edits: marks.cast };
  }

  get #usesMeaning(): boolean {
    const current = this.current();
    return this.vectors !== undefined && current.input.settings.recallByMeaning && current.recalls;
  }

  /** In order: the latest turns, the facts, the past from its newest text back, and what the site still sends. */
  async #embed(onProgress?: (left: number) => void): Promise<void> {
    if (!this.#usesMeaning) return this.vectors?.fill([]);
    const current = this.current();
    const { input, plan } = current;
    const past = this.#index.texts(0, plan.recallEnd).reverse();
    const sent = this.#index.texts(plan.recallEnd, input.passages.length);
    this.#isEnglish = isEnglish(past.concat(sent));
    const { lines, replaced } = plan.ledger;
    const facts = this.#index.readLedger(lines, replaced).wordings.map(({ text }) => text);
    const { query, leadUp } = latestTurn(input.passages);
    const last = input.passages.slice(-LAST_TURNS).map(({ text }) => text);
    const turns = [query, leadUp, ...last].flatMap((text) => gistOf(text, input.passages) || []);
    const texts = this.#isEnglish ? turns.concat(facts, past, sent) : [];
    const isMissing = (text: string) => !this.vectors?.get(text);
    const hasWork = texts.some(isMissing);
    this.#embedded = current;
    await this.vectors?.fill(texts, onProgress);
    if (this.#embedded !== current) return;
    if (texts.some(isMissing)) this.#embedded = undefined;
    else if (hasWork) {
      this.#revision++;
      this.onChange();
    }
  }

  #read(): Promise<void> {
    this.#warming ??= (async () => {
      // The cast list keeps what it has counted, so counting longer and longer starts spreads the work.
      for (let to = CAST_SLICE; !this.#cast && to < this.#text.passages.length; to += CAST_SLICE) {
        await giveWay();
        findCast(this.#text.passages.slice(0, to), []);
      }
      do await giveWay();
      while (!this.#build(SLICE_MS));
      this.#warming = undefined;
      const { passages, edits } = this.#text;
      const last = this.#cast;
      if (last?.edits !== edits || Math.abs(passages.length - last.passages.length) > CAST_LAG) this.cast();
    })();
    return this.#warming;
  }

  /** The index only ever holds a start of the story as it reads now, so it cannot recall text that is gone. */
  #build(ms: number): boolean {
    const { passages } = this.#text;
    if (passages[0] !== this.#first && passages.length > this.#indexed + LONG_PAST) this.#indexed = 0;
    this.#first = passages[0];
    const until = performance.now() + ms;
    do {
      this.#indexed = Math.min(passages.length, this.#indexed + sliceAfter(this.#indexed));
      this.#index.update(this.#indexed === passages.length ? passages : passages.slice(0, this.#indexed));
    } while (this.#indexed < passages.length && performance.now() < until);
    return this.#indexed === passages.length;
  }
}
