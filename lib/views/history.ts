import { formerId } from '../memory/mark-changes';
import { listMarks, type Mark, type Marks } from '../memory/marks';
import type { FormerView } from '../protocol/views';

/** What the writer can recover, the latest first. */
export function historyView(marks: Marks): FormerView[] {
  const live = new Set(listMarks(marks).map(({ mark }) => mark.id));
  return marks.history.toReversed().flatMap((former) => {
    const { kind, mark, lostAt } = former;
    if (kind === 'opened') return [];
    return { id: formerId(former), kind, text: wordsOf(mark), lostAt, replaced: live.has(mark.id) };
  });
}

function wordsOf(mark: Mark): string {
  if ('text' in mark) return mark.text;
  if ('prompt' in mark) return mark.prompt;
  if (!('found' in mark)) return '';
  const { found, name = found, aliases = [], moreAliases = [], note } = mark;
  return [[name, ...aliases, ...moreAliases].join(', '), note].filter(Boolean).join(': ');
}
