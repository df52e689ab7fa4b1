import type { PreparedMemory } from '../protocol/page';
import type { Receipt } from '../protocol/views';
import { type Claim, keeping, reworded, rewordedMemory } from '../sites/pieces';
import type { ReceiptRecord } from '../store/records';
import { countTokens } from '../story/tokens';
import { piecesOf } from './claims';
import type { OpenStory } from './open-story';

/** A page may still send a memory that it was handed a little earlier. */
const KEPT = 5;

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

interface Occasion {
  /** The turn that it is for, if that is going out now. */
  send?: { query?: string };
  /** The site holds it ahead of the turn. */
  isHeld?: boolean;
}

/** Composes a memory for a page that shows the story's last `shown` passages, and notes what went into it. */
export function prepareMemory(story: OpenStory, shown: number, { send, isHeld }: Occasion): PreparedMemory {
  const { memory, receipt: items, tokens } = story.compose(send?.query);
  const { plan, state } = story;
  const unshown = state.passages.length - shown;
  const now = Date.now();
  const serial = Math.max(now, (story.receipts.at(-1)?.serial ?? 0) + 1);

  // The newest passage changes with each key, and a retry takes it away and sends in one step. The site sends it anyway.
  const isNewestSent = isHeld && plan.windowStart < state.passages.length;
  const isSettled = ({ kind, to }: Claim) => !(isNewestSent && kind === 'quote' && to === shown);
  const all = piecesOf(items, plan, unshown);
  const texts = all.map((piece) => keeping(piece, isSettled));
  const pieces = all
    .map(({ label, claims }, index) => ({ text: texts[index] ?? '', label, claims: claims.filter(isSettled) }))
    .filter(({ text }) => text);

  const receipt = { serial, text: memory.text, items, tokens, budget: plan.budget, delivered: false };
  keep(story, [...story.receipts, { ...withTexts(receipt, texts), sentAt: send && now }]);
  const reached = items.reduce((to, { source }) => Math.max(to, source?.to ?? 0), 0);
  return { serial, memory: rewordedMemory(memory, all, texts), pieces, reach: Math.max(0, reached - unshown) };
}

/** `revised` is each item's text, if the page took something out. */
export function noteDelivered(story: OpenStory, serial: number, revised: readonly string[] = []): void {
  const delivered = story.receipts.find((receipt) => receipt.serial === serial);
  if (!delivered) return;
  // A page whose answer came late sends the memory before, and the receipt must show that one.
  const sentAt = Math.max(Date.now(), (lastSent(story.receipts)?.sentAt ?? 0) + 1);
  const sent = { ...withTexts(delivered, revised), sentAt, delivered: true };
  keep(
    story,
    story.receipts.map((receipt) => (receipt === delivered ? sent : receipt)),
  );
}

export function receiptView({ receipts }: OpenStory): Receipt | undefined {
  const sent = lastSent(receipts);
  if (!sent) return undefined;
  const { serial, sentAt = serial, ...receipt } = sent;
  return { ...receipt, at: sentAt };
}

function withTexts(receipt: ReceiptRecord, texts: readonly string[]): ReceiptRecord {
  const text = texts.length === receipt.items.length ? reworded(receipt.text, receipt.items, texts) : receipt.text;
  if (text === receipt.text) return receipt;
  const items = receipt.items.flatMap((item, index) => {
    const left = texts[index];
    return left ? { ...item, text: left, tokens: countTokens(left) } : [];
  });
  return { ...receipt, text, items, tokens: countTokens(text) };
}

function keep(story: OpenStory, receipts: ReceiptRecord[]): void {
  const sent = lastSent(receipts);
  story.receipts = receipts.filter((receipt, index) => receipt === sent || index >= receipts.length - KEPT);
  story.saver.saveSoon();
}
