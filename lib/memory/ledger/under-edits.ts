import { hash } from '../../story/hash';
import { splitSentences } from '../../story/sentences';
import { STORY_SUBJECT } from '../../summarize/fact';
import { shareIn } from '../../summarize/words';
import type { Planner } from '../planner';
import { overlap } from '../tree';
import { ALIKE, type LedgerLine, worded } from './line';

/**
 * What the writer's edits of summaries mean for the facts below them. A fact that is worded like a sentence which they
 * put in or took out is overruled at once: the edit is always sent, and the fact would repeat it or contradict it.
 * Their own sentences are also stated as facts, so that a fold finds what they contradict in other words.
 */
export function underEdits({ marked, input }: Planner, facts: readonly LedgerLine[]) {
  const edits = marked.flatMap(({ mark, from, to }) => ('text' in mark ? [{ edit: mark, from, to }] : []));
  const overruled = new Set<LedgerLine>();
  const stated = new Map<string, LedgerLine>();
  const versions = edits.length > 0 ? [...input.summaries.values()].flatMap((summary) => summary.versions) : [];
  const byModel = new Set(versions.flatMap(({ lines }) => lines.map(({ text }) => text)));

  for (const { edit, ...place } of edits) {
    const below = facts.filter(({ spans }) => spans.some((span) => overlap(span, place)));
    const own = (edit.own ?? splitSentences(edit.text)).filter((sentence) => !byModel.has(sentence));
    for (const sentence of [...own, ...(edit.takenOut ?? [])]) {
      const likeness = below.map((fact) => ({ fact, share: shareIn(fact.text, sentence) }));
      for (const { fact, share } of likeness) if (share >= ALIKE) overruled.add(fact);
      const [nearest] = likeness.filter(({ share }) => share > 0).sort((a, b) => b.share - a.share);
      if (!nearest || !own.includes(sentence)) continue;
      // It follows the span that it seems to speak of, so later events can still put it out of date.
      const { spans, passages } = nearest.fact;
      const order = (below.findLast((fact) => fact.spans === spans)?.order ?? 0) + 1 - 1 / (stated.size + 2);
      const id = hash('edit', sentence);
      const words = worded({ subject: STORY_SUBJECT, statement: sentence });
      stated.set(id, { ...words, id, facts: [id], borrows: [], order, passages, spans, replaces: [], folded: false });
    }
  }
  return { overruled: [...overruled], stated: [...stated.values()] };
}
