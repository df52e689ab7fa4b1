import * as v from 'valibot';
import type { Engine } from '../../../lib/engines/engine';
import { unlessUnrecorded } from '../recorded-engine';
import type { Item } from './data';

const ITEMS_A_SHEET = 24;
const TOKENS_A_VERDICT = 150;

const verdictSchema = v.pipe(
  v.string(),
  v.parseJson(),
  v.object({
    id: v.number(),
    verdict: v.picklist(['right', 'missing', 'misleading']),
    quotes: v.optional(v.array(v.string()), []),
  }),
);

/** `unsupported`: the judge gave no verdict, or quoted what is not in that item's memory. */
export type Verdict = v.InferOutput<typeof verdictSchema>['verdict'] | 'unsupported';

export interface Answered extends Item {
  memory: string;
}

/** A verdict for each item, from a model that is not told whose memories these are. */
export async function judge(engine: Engine, instructions: string, items: readonly Answered[]): Promise<Verdict[]> {
  const verdicts: Verdict[] = [];
  for (let at = 0; at < items.length; at += ITEMS_A_SHEET) {
    const some = items.slice(at, at + ITEMS_A_SHEET);
    const messages = [{ role: 'user' as const, content: `${instructions}\n${sheetOf(some)}` }];
    const request = { messages, maxTokens: some.length * TOKENS_A_VERDICT, temperature: 0 };
    verdicts.push(...verdictsIn((await unlessUnrecorded(engine.complete(request)))?.text ?? '', some));
  }
  return verdicts;
}

/** The lines that all of the memories begin with are shown once. */
function sheetOf(items: readonly Answered[]): string {
  const memories = items.map(({ memory }) => memory.split('\n'));
  const [first = []] = memories;
  const differs = first.findIndex((line, at) => memories.some((other) => other[at] !== line));
  const shared = differs < 0 ? first.length : differs;
  const own = items.map(({ id, turn, must, trap }, at) =>
    [`===== ITEM ${id}`, `turn: ${turn}`, `must: ${must}`, `trap: ${trap}`, '----- and its memory goes on']
      .concat(memories[at]?.slice(shared) ?? [])
      .join('\n'),
  );
  return [["===== EVERY ITEM'S MEMORY BEGINS", ...first.slice(0, shared)].join('\n'), ...own].join('\n\n');
}

/** A judge sees every item's memory, so a verdict counts only if its quotes are in this item's. */
export function verdictsIn(reply: string, items: readonly Answered[]): Verdict[] {
  const plain = (text: string) =>
    text
      .toLowerCase()
      .replace(/[^\p{L}\p{N}]+/gu, ' ')
      .trim();
  const given = reply.split('\n').flatMap((line) => {
    const parsed = v.safeParse(verdictSchema, line);
    return parsed.success ? parsed.output : [];
  });
  return items.map(({ id, memory }) => {
    const { verdict = 'unsupported', quotes = [] } = given.find((one) => one.id === id) ?? {};
    const isQuoted = quotes.length > 0 && quotes.every((quote) => plain(memory).includes(plain(quote)));
    return verdict === 'missing' || isQuoted ? verdict : 'unsupported';
  });
}
