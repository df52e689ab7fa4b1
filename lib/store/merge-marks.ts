import { joinCastEdits, type Marks } from '../memory/marks';
import { hash } from '../story/hash';

/** All that the writer said in either. Where both speak of one thing, `newer` wins, but no words are dropped. */
export function mergeMarks(older: Marks, newer: Marks): Marks {
  return {
    edits: union(older.edits, newer.edits).sort((a, b) => a.at - b.at),
    ranges: union(older.ranges, newer.ranges),
    opened: union(older.opened, newer.opened),
    notes: union(older.notes, newer.notes),
    plotPoints: union(older.plotPoints, newer.plotPoints),
    dismissedPoints: [...new Set([...older.dismissedPoints, ...newer.dismissedPoints])],
    cast: joinCastEdits(older.cast, newer.cast),
    redo: { ...older.redo, ...newer.redo },
    chosen: { ...older.chosen, ...newer.chosen },
    rebuild: newer.rebuild,
  };
}

function union<Mark extends { id: string }>(older: readonly Mark[], newer: readonly Mark[]): Mark[] {
  const contentOf = ({ id, ...content }: Mark) => JSON.stringify(Object.entries(content).sort());
  const said = new Set(newer.map(contentOf));
  const ids = new Set(newer.map(({ id }) => id));
  const missing = older.filter((mark) => !said.has(contentOf(mark)));
  return [...missing.map((mark) => (ids.has(mark.id) ? { ...mark, id: hash(contentOf(mark)) } : mark)), ...newer];
}
