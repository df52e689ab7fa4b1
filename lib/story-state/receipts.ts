import { linesOfClaim } from '../memory/blocked/lines';
import { type Claim, claimsOf, itemsOf, type Memory, mapItems, withoutClaims } from '../memory/memory';
import { itemise } from '../memory/receipt';
import type { PreparedMemory } from '../protocol/page';
import type { Receipt } from '../protocol/views';
import type { ReceiptRecord } from '../store/records';
import type { OpenStory } from './open-story';

/** A page may still send a memory that it was handed a little earlier. */
const KEPT = 5;

const lastSent = (receipts: readonly ReceiptRecord[]) =>
  receipts
    .filter(({ sentAt }) => sentAt !== undefined)
    .sort((a, b) => (a.sentAt ?? 0) - (b.sentAt ?? 0))
    .at(-1);

function itemiseLines(memory: Memory, untrue: readonly { text: string }[]): Pick<Receipt, 'text' | 'tokens' | 'items'> {
  const linesByItem = memory.sections.flatMap(({ name, items }) =>
    items.map((item) =>
      item.claims.flatMap((claim) =>
        linesOfClaim(name, item, claim).map(({ text }) => ({ text, sources: claim.sources })),
      ),
    ),
  );
  const isBlocked = (line: string) => untrue.some(({ text }) => text === line);
  const receipt = itemise(memory);
  const items = receipt.items.map((item, at) => {
    const lines = linesByItem[at] ?? [];
    return { ...item, lines, blocked: lines.map(({ text }) => text).filter(isBlocked) };
  });
  return { ...receipt, items };
}

/** The memory as it would be sent now. */
export function preview(story: OpenStory, query?: string): Receipt {
  return { ...itemiseLines(story.compose(query), []), budget: story.plan.budget, at: Date.now() };
}

interface Occasion {
  /** The turn that it is for, if that is going out now. */
  send?: { query?: string };
  /** The site holds it ahead of the turn. */
  isHeld?: boolean;
}

/** For a boundary between the story's passages, how many of the page's come before it. Negative before its first. */
type PagePosition = (position: number) => number;

/** Composes a memory for a page, and notes what went into it. */
export function prepareMemory(story: OpenStory, onPage: PagePosition, { send, isHeld }: Occasion): PreparedMemory {
  const { plan } = story;
  const { length } = story.state.passages;
  const now = Date.now();
  const serial = Math.max(now, (story.state.receipts.at(-1)?.serial ?? 0) + 1);

  // The newest passage changes with each key, and a retry takes it away and sends in one step. The site sends it anyway.
  const isNewestSent = isHeld && plan.windowStart < length;
  const isSettled = ({ kind, sources }: Claim) => !(isNewestSent && kind === 'quote' && sources.at(-1) === length);
  const memory = mapItems(story.compose(send?.query), (item) => ({ ...item, claims: item.claims.filter(isSettled) }));

  keep(story, [
    ...story.state.receipts,
    { serial, memory, budget: plan.budget, delivered: false, sentAt: send && now },
  ]);
  const omit = memory.omit && onPage(story.input.trimmed + memory.omit);
  return { serial, ...forPage({ ...memory, omit }, onPage) };
}

function forPage(memory: Memory, onPage: PagePosition): Omit<PreparedMemory, 'serial'> {
  const ends = [
    ...itemsOf(memory).map(({ span }) => span?.to),
    ...claimsOf(memory).map(({ sources }) => sources.at(-1)),
  ];
  return {
    memory: mapItems(memory, ({ span, kind, claims, ...item }) => ({
      ...item,
      claims: claims.map((claim) => ({ ...claim, sources: claim.sources.map(onPage) })),
    })),
    reach: Math.max(0, onPage(ends.reduce((furthest: number, end = 0) => Math.max(furthest, end), 0))),
  };
}

/** `dropped` numbers the claims that the page took out. */
export function noteDelivered(story: OpenStory, serial: number, dropped?: number[]): void {
  const delivered = story.state.receipts.find((receipt) => receipt.serial === serial);
  if (!delivered) return;
  // A page whose answer came late sends the memory before, and the receipt must show that one.
  const sentAt = Math.max(Date.now(), (lastSent(story.state.receipts)?.sentAt ?? 0) + 1);
  const sent = { ...delivered, dropped, sentAt, delivered: true };
  keep(
    story,
    story.state.receipts.map((receipt) => (receipt === delivered ? sent : receipt)),
  );
}

export function receiptView({ state: { receipts, marks } }: OpenStory): Receipt | undefined {
  const sent = lastSent(receipts);
  if (!sent) return undefined;
  const { serial, sentAt = serial, memory, dropped = [], budget, delivered } = sent;
  return { ...itemiseLines(withoutClaims(memory, dropped), marks.blocked), budget, delivered, at: sentAt };
}

function keep(story: OpenStory, receipts: ReceiptRecord[]): void {
  const sent = lastSent(receipts);
  const kept = receipts.filter((receipt, index) => receipt === sent || index >= receipts.length - KEPT);
  story.dispatch({ type: 'receipts-changed', receipts: kept });
}
