import type { Claim, Item } from '../memory';
import { sourcesOf } from '../sources';
import type { Entry, TreeNode } from '../tree';
import { withLabel } from '../wording';
import type { SectionRule } from './rule';

/** The plan has already fitted it to its share of the budget. */
export const timelineSection: SectionRule<'timeline'> = {
  name: 'timeline',
  heading: '[The story so far]',
  isStable: true,
  fill: ({ plan }) => plan.timeline.filter(({ text }) => text).map(itemFor),
};

function itemFor(entry: Entry): Item {
  const { from, to, kind, text, lines } = entry;
  const claims: Claim[] = isAllDraft(entry)
    ? lines.map((line) => ({ text: line.text, kind: 'quote', sources: sourcesOf([from + line.passage]) }))
    : [{ text, kind: kind === 'edited' ? kind : 'summary', sources: sourcesOf([entry]) }];
  return { label: withLabel(entry, ''), claims, kind, span: { from, to } };
}

/** A draft that merges summaries picks among their sentences, which are not the story's. */
function isAllDraft({ kind, children }: TreeNode): boolean {
  return kind === 'draft' && children.every(isAllDraft);
}
