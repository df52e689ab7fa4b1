import type { Completion, CompletionRequest } from '../engines/engine';
import type {
  CallFault,
  Heading,
  PreparedMemory,
  Profile,
  SiteInfo,
  SummarisedMessage,
  Trouble,
} from '../protocol/page';
import type { Passage } from '../story/passage';
import type { PointerWords } from './any-page/pointer-words';

/** The story as the page has it now. Hand over all of it each time: only what changed is sent on. */
export interface Reading extends Heading {
  passages: readonly Passage[];
}

/** A memory, with the reading that it was made from. */
export interface Held {
  prepared: PreparedMemory;
  reading: Reading;
}

/** What an adapter can ask of the extension. */
export interface Host {
  /** Aborts when the adapter is to stop. Tie every listener, timer and patch to it. */
  readonly signal: AbortSignal;
  /** The open story, or nothing if none is open. If the page cannot be read, report `trouble` instead. */
  show(reading: Reading | undefined): void;
  /**
   * The memory for a send that is about to go out. Never rejects, and waits only a moment.
   * Nothing means that the send goes out unchanged: memory is off, or we were too late.
   */
  ask(reading: Reading, query?: string): Promise<PreparedMemory | undefined>;
  /** For a site that takes a while to get to `ask`: a guess at the story that it will ask about, to be ready for. */
  foresee(reading: Reading): void;
  /** Only once it has been seen in the outgoing request, or read back from the field. */
  delivered(prepared: PreparedMemory): void;
  trouble(kind: Trouble['kind'], cause: string): void;
  /** A turn has gone out without memory. Where the page asks, a reply with no delivery before it is noticed anyway. */
  missedTurn(): void;
  generating(on: boolean): void;
  /** Replaces the facts told before. */
  tell(facts: SiteInfo): void;
  /** A little JSON of the adapter's own, kept for this origin. The page can read it, so never a token. */
  kept(): Promise<Readonly<Record<string, unknown>>>;
  /** `undefined` removes the key. */
  keep(key: string, value: unknown): void;
}

/** What the extension can ask of an adapter. */
export interface Hooks {
  /** For `push` and `field` delivery: a new memory for the story last shown, or nothing to take it away. */
  receive?(held: Held | undefined): void | Promise<void>;
  /** Runs the site's own model. Rejects with a `CallError` to name the fault. The host aborts it when a send starts. */
  complete?(profile: Profile, request: CompletionRequest, signal: AbortSignal): Promise<Completion>;
  summarisedMessages?(): SummarisedMessage[];
  command?(name: string, words: PointerWords): void;
}

/** Runs in the page's own world, where there is no extension API. If it throws, the site cannot be read. */
export type Adapter = (host: Host) => Hooks | Promise<Hooks>;

export class CallError extends Error {
  override name = 'CallError';

  constructor(
    readonly fault: CallFault,
    readonly retryAfterMs?: number,
  ) {
    super(fault);
  }
}
