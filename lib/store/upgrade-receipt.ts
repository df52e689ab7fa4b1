import type { Item, Section } from '../memory/memory';
import type { Stretch } from '../memory/tree';
import type { ReceiptRecord } from './records';

/** The parts of a format 1 memory, in order, with the headings that they were sent under. */
const PARTS = {
  timeline: { name: 'timeline', heading: '[The story so far]', isStable: true },
  note: { name: 'note', heading: '[Notes]', isStable: true },
  'plot-point': { name: 'plotPoint', heading: '[Turning points]', isStable: true },
  recall: { name: 'recall', heading: '[Recalled from earlier in the story]', isStable: false },
} as const;

interface Format1Receipt extends Omit<ReceiptRecord, 'memory'> {
  items: { part: keyof typeof PARTS; text: string; source?: Stretch; kind?: Item['kind'] }[];
}

/** Format 1 kept a memory's text and a flat list of its items. */
export function upgradeReceipt(receipt: Format1Receipt): ReceiptRecord {
  const { serial, budget, sentAt, delivered } = receipt;
  const sections = Object.entries(PARTS).map(
    ([part, section]): Section => ({
      ...section,
      items: receipt.items
        .filter((item) => item.part === part)
        .map(({ text, source, kind }) => ({ claims: [{ text, kind: 'summary', sources: [] }], span: source, kind })),
    }),
  );
  return { serial, budget, sentAt, delivered, memory: { sections, omit: 0 } };
}
