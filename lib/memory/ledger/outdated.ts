import { withAntecedents } from '../../story/actors';
import { countTokens } from '../../story/tokens';
import { sourceOfLine } from '../../summarize/draft-lines';
import { joinLines, type Line } from '../../summarize/task';
import { shareIn } from '../../summarize/words';
import { type Entry, overlap } from '../tree';
import { ALIKE, type Ledger, type LedgerLine } from './line';

/**
 * An entry without the sentences that say just what has since changed. In a timeline cut down to a sketch, the change
 * itself is often left out, and they would pass for the last word. An entry is never emptied, nor an edit touched.
 */
export function withoutOutdated(entry: Entry, ledger: Ledger): Entry {
  if (entry.kind === 'edited' || ledger.replaced.length === 0) return entry;
  const outdated = entry.lines.map((line) => isOutdated(line, entry.from + line.passage, ledger));
  if (!outdated.includes(true)) return entry;
  // A sentence goes with the one that says whom it is about.
  const sources = entry.lines.map(sourceOfLine);
  const lines = entry.lines.filter((_, at) => !(withAntecedents(sources, at) ?? [at]).some((each) => outdated[each]));
  if (lines.length === 0) return entry;
  const text = joinLines(lines);
  return { ...entry, lines, text, tokens: countTokens(text) };
}

const verdicts = new WeakMap<Ledger, Map<string, boolean>>();

function isOutdated({ text }: Line, passage: number, ledger: Ledger): boolean {
  const known = verdicts.get(ledger) ?? new Map<string, boolean>();
  verdicts.set(ledger, known);
  const place = { from: passage, to: passage + 1 };
  const likest = (lines: readonly LedgerLine[]) =>
    lines.reduce(
      (most, line) =>
        line.spans.some((span) => overlap(span, place)) ? Math.max(most, shareIn(line.text, text)) : most,
      0,
    );
  const id = `${passage} ${text}`;
  let verdict = known.get(id);
  if (verdict === undefined) {
    const old = likest(ledger.replaced);
    verdict = old >= ALIKE && old > likest(ledger.lines);
    known.set(id, verdict);
  }
  return verdict;
}
