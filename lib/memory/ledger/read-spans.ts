import { hash } from '../../story/hash';
import type { SpanFact } from '../../summarize/fact';
import type { Planner } from '../planner';
import type { Job, Stretch, TreeNode } from '../tree';
import { type LedgerLine, worded } from './line';

export const FACTS_RULE = 'facts';

/** A span that a model has read for its facts. */
export interface ReadSpan extends Stretch {
  facts: readonly SpanFact[];
  /** The passage that its facts count theirs from. */
  base: number;
  /** The key of its facts, if they are stored apart from its summary. */
  key?: string;
}

/**
 * The facts of each span, and a job for each that will not get them with its summary: one that was summarised without
 * them, or that lies under the writer's edit. Spans in the window count too, so that moving it changes nothing.
 */
export function readSpans(planner: Planner, leaves: readonly TreeNode[]): { spans: ReadSpan[]; jobs: Job[] } {
  const { input, outline, nodes, window, marked } = planner;
  const spans: ReadSpan[] = [];
  const jobs: Job[] = [];
  for (const leaf of leaves) {
    // A rolling step covers the story from its start, and its own span is its last child.
    const own = leaf.children.at(-1) ?? leaf;
    const { from, to } = own;
    if (leaf.version?.facts) {
      spans.push({ from, to, facts: leaf.version.facts, base: leaf.from });
      continue;
    }
    const isEdited = marked.some((place) => 'text' in place.mark && place.from < to && from < place.to);
    if (!leaf.version && !(leaf.job && isEdited)) continue;

    const apart = nodes.beside(own, FACTS_RULE, () => ({ kind: 'facts', passages: outline.passages.slice(from, to) }));
    if (apart.version?.facts) spans.push({ from, to, facts: apart.version.facts, base: from, key: apart.key });
    const isComing = leaf.job && !isEdited;
    if (apart.job && !isComing && from < window.start && input.style) jobs.push({ ...apart.job(), asksFirst: true });
  }
  return { spans, jobs: jobs.reverse() };
}

const wordings = new WeakMap<SpanFact, ReturnType<typeof worded> & { id: string }>();

/**
 * A line for each fact. Its id is its words, so an edit that leaves a span's facts as they were costs no fold.
 * The same words said again are another fact: a thing can come back to its first owner.
 */
export function linesOfSpans(spans: readonly ReadSpan[]): LedgerLine[] {
  const said = new Map<string, number>();
  const lines: LedgerLine[] = [];
  for (const { from, to, facts, base } of spans) {
    const stretches = [{ from, to }];
    for (const fact of facts) {
      const words = wordings.get(fact) ?? { ...worded(fact), id: hash(fact.subject, fact.statement) };
      wordings.set(fact, words);
      const times = said.get(words.id) ?? 0;
      said.set(words.id, times + 1);
      const id = times > 0 ? `${words.id}.${times}` : words.id;
      const { subject, statement, kind, text, tokens } = words;
      lines.push({
        id,
        subject,
        statement,
        kind,
        text,
        tokens,
        facts: [id],
        borrows: [],
        order: lines.length,
        passages: fact.passages.map((passage) => Math.max(from, Math.min(base + passage, to - 1))),
        spans: stretches,
        replaces: [],
        folded: false,
      });
    }
  }
  return lines;
}
