/**
 * The wire between a page and the background worker: one `runtime.Port` for each frame, named by `portName`.
 *
 * The worker keeps a copy of the page's passages for each port, empty at first. `splice` messages change that copy,
 * and `story` says that it is whole again; until then it is not to be used. The copy outlives a switch of story, so a
 * fork costs next to nothing. When the worker sleeps the port closes, and the page starts afresh on a new one.
 *
 * The page's world is untrusted: parse all that it sends, and take the origin from `port.sender`.
 */

import * as v from 'valibot';
import type { CompletionRequest } from '../engines/engine';
import type { Memory } from '../memory/memory';
import { cutsSchema } from '../story/cuts-schema';

const MAX_PASSAGES = 1_000_000;
const MAX_PASSAGE_LENGTH = 5_000_000;

const text = (max: number) => v.pipe(v.string(), v.maxLength(max));
const name = text(1000);
const count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));
const position = v.pipe(count, v.maxValue(MAX_PASSAGES));
const flag = v.optional(v.boolean());
const message = <const Type extends string, Entries extends v.ObjectEntries>(type: Type, entries: Entries) =>
  v.object({ type: v.literal(type), ...entries });

const passageSchema = v.object({
  text: text(MAX_PASSAGE_LENGTH),
  speaker: v.optional(name),
  cuts: cutsSchema,
  by: v.optional(v.picklist(['writer', 'model'])),
  hidden: flag,
});

const capacitySchema = v.object({
  promptTokens: count,
  storyTokens: count,
  usualTokens: v.optional(count),
  passageOverhead: v.optional(count),
  fieldTokens: v.optional(count),
  placesAtDepth: flag,
  omits: flag,
});

const headingSchema = v.object({
  /** Unique within the origin. Absent where the site has none: the story is then matched by its content. */
  id: v.optional(name),
  /** Where an id can be used again after its story is deleted: something that then differs. */
  instance: v.optional(name),
  title: name,
  /** The id that this story had a moment ago, before the writer renamed it. */
  renamedFrom: v.optional(name),
  /** The id of the story that this one branched from. It matters only when this one is new to us. */
  forkOf: v.optional(name),
  /** The page may have unloaded some of the story, so missing text is not deleted text. */
  partial: flag,
  capacity: capacitySchema,
  /**
   * `ask`: the page asks before each send. `push`: it is handed each new memory, and saves nothing on the site.
   * `field`: as `push`, but into a field that the site saves, so only once the writer has agreed for this origin.
   * `copy`: there is nowhere to put it, and the writer uses Copy Memory.
   */
  delivery: v.picklist(['ask', 'push', 'field', 'copy']),
  /** What the site calls the field, for the question of consent. */
  field: v.optional(name),
});

const profileSchema = v.object({
  id: name,
  name,
  provider: name,
  model: name,
  contextTokens: count,
  /** It stands for whatever model the chat is using. */
  current: flag,
});

const siteInfoSchema = v.object({
  /** A summary that the site's own summariser left, which stands for the first `upTo` passages. */
  ownSummary: v.optional(v.object({ text: text(100_000), upTo: position })),
  /** How many messages carry a summary of their own, from an extension of the site's. */
  messageSummaries: v.optional(position),
  /** The name of a summariser of the site's that is switched on too. */
  rival: v.optional(name),
  /** The base URL, ending in `/v1`, of a server that the page talks to. Only ever a suggestion to the writer. */
  server: v.optional(v.pipe(name, v.url(), v.regex(/^https?:\/\//))),
  /** The ways to reach the site's own model. */
  profiles: v.optional(v.pipe(v.array(profileSchema), v.maxLength(200))),
});

const summarisedMessageSchema = v.partial(
  v.object({
    mes: text(MAX_PASSAGE_LENGTH),
    name,
    extra: v.object({ qvink_memory: v.object({ memory: text(100_000), remember: flag, exclude: flag }) }),
  }),
);

const troubleSchema = v.object({
  kind: v.picklist(['cannot-read', 'cannot-deliver']),
  /** A fixed word or two for the support report, such as `no-editor`. Never text from the page. */
  cause: v.pipe(v.string(), v.regex(/^[a-z][a-z0-9-]{0,59}$/)),
});

export const fromPageSchema = v.variant('type', [
  message('splice', { at: position, remove: position, insert: v.pipe(v.array(passageSchema), v.maxLength(1000)) }),
  /** `length` is how many passages the copy should now hold, and `version` names this reading. It ends a `cannot-read`. */
  message('story', { ...headingSchema.entries, length: position, version: v.optional(count) }),
  message('no-story', {}),
  /** About the open story. Each replaces the last. */
  message('info', siteInfoSchema.entries),
  /** For the story as last sent. Always answered by a `memory` with this `ask`, though the page may not wait for it. */
  message('ask', { ask: count, query: v.optional(text(MAX_PASSAGE_LENGTH)) }),
  /** The memory with this serial was seen to reach the site. It ends a `cannot-deliver`. */
  message('delivered', { serial: count, dropped: v.optional(v.pipe(v.array(position), v.maxLength(100_000))) }),
  /** The answer to `read-summaries`. */
  message('summaries', { messages: v.pipe(v.array(summarisedMessageSchema), v.maxLength(MAX_PASSAGES)) }),
  message('trouble', troubleSchema.entries),
  message('generating', { on: v.boolean() }),
  /** A send is likely soon: have the plan and the recall index ready. */
  message('warm', { typed: v.optional(text(MAX_PASSAGE_LENGTH)) }),
  message('completed', {
    call: count,
    text: text(200_000),
    cutOff: v.boolean(),
    thought: flag,
    usage: v.optional(v.object({ read: count, written: count })),
  }),
  /** `gave-way`: the writer's own send came first. That is no failure, and the call can be made again after it. */
  message('call-failed', {
    call: count,
    fault: v.picklist([
      'gave-way',
      'unreachable',
      'unauthorised',
      'no-credit',
      'moderated',
      'rate-limited',
      'server-error',
      'too-long',
    ]),
    retryAfterMs: v.optional(count),
  }),
]);

export type FromPage = v.InferOutput<typeof fromPageSchema>;
export type Heading = v.InferOutput<typeof headingSchema>;
export type SiteInfo = v.InferOutput<typeof siteInfoSchema>;
export type SummarisedMessage = v.InferOutput<typeof summarisedMessageSchema>;
export type Trouble = v.InferOutput<typeof troubleSchema>;
export type Profile = NonNullable<SiteInfo['profiles']>[number];
export type CallFault = Extract<FromPage, { type: 'call-failed' }>['fault'];

/** A memory on its way to the site. */
export interface PreparedMemory {
  /** Names it in `delivered`, so that the receipt shows what was really sent. Unique across restarts of the worker. */
  serial: number;
  /** Its sources are counted from the page's first passage. */
  memory: Memory;
  /** It draws on no passage of the page's from this one on. */
  reach: number;
  /** The numbers of the claims that the page took out, since an edit had made them untrue. */
  dropped?: number[];
}

export type ToPage =
  /**
   * An answer if it has `ask`, else a push. `story` is the heading's id, so that a memory never lands in another
   * story. No `prepared` means that memory is off: the page forgets what it holds and takes its block out of a field.
   * A page that asks is sent that push too, and until its first ask, a memory to fall back on.
   * `version` is the reading that it was made from.
   */
  | { type: 'memory'; ask?: number; story?: string; version?: number; prepared?: PreparedMemory }
  /** The copy is out of step. The worker empties it and ignores the port until a `splice` at 0 removes nothing. */
  | { type: 'resend' }
  /** The writer wants the messages' own summaries, which are too many to send unasked. */
  | { type: 'read-summaries' }
  | { type: 'call'; call: number; profile: Profile; request: CompletionRequest }
  | { type: 'abort'; call: number };
