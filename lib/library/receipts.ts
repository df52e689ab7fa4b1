import type { Handed } from '../sites/protocol';
import type { ReceiptRecord } from '../store/records';
import type { OpenStory } from './open-story';
import type { Receipt } from './views';

/** A page may still send a memory that it was handed a little earlier. */
const KEPT = 3;

const lastSent = (receipts: readonly ReceiptRecord[]) =>
  receipts
    .filter(({ sentAt }) => sentAt !== undefined)
    .sort((a, b) => (a.sentAt ?? 0) - (b.sentAt ?? 0))
    .at(-1);

/** The memory as it would be sent now. */
export function preview(story: OpenStory, query?: string): Receipt {
  const { memory, receipt, tokens } = story.compose(query);
  return { text: memory.text, items: receipt, tokens, budget: story.plan.budget, at: Date.now() };
}

/** Composes a memory for a page that shows the story's last `shown` passages, and notes what went into it. */
export function hand(story: OpenStory, shown: number, send?: { query?: string }): Handed {
  const { memory, receipt: items, tokens } = story.compose(send?.query);
  const now = Date.now();
  const serial = Math.max(now, (story.receipts.at(-1)?.serial ?? 0) + 1);
  const receipt = { serial, text: memory.text, items, tokens, budget: story.plan.budget, delivered: false };
  keep(story, [...story.receipts, { ...receipt, sentAt: send && now }]);
  const reached = items.reduce((to, { source }) => Math.max(to, source?.to ?? 0), 0);
  return { serial, memory, reach: Math.max(0, reached - (story.state.passages.length - shown)) };
}

export function noteDelivered(story: OpenStory, serial: number): void {
  const delivered = story.receipts.find((receipt) => receipt.serial === serial);
  if (!delivered) return;
  // A page whose answer came late sends the memory before, and the receipt must show that one.
  const sentAt = Math.max(Date.now(), (lastSent(story.receipts)?.sentAt ?? 0) + 1);
  keep(
    story,
    story.receipts.map((receipt) => (receipt === delivered ? { ...receipt, sentAt, delivered: true } : receipt)),
  );
}

export function receiptView({ receipts }: OpenStory): Receipt | undefined {
  const sent = lastSent(receipts);
  if (!sent) return undefined;
  const { serial, sentAt = serial, ...receipt } = sent;
  return { ...receipt, at: sentAt };
}

function keep(story: OpenStory, receipts: ReceiptRecord[]): void {
  const sent = lastSent(receipts);
  story.receipts = receipts.filter((receipt, index) => receipt === sent || index >= receipts.length - KEPT);
  story.saver.saveSoon();
}
