/** Puts the pieces that are story together again, as the passage that memory reads. */
import type { Aside, KeyedPassage, Pronoun } from '../passage';
import { withChoice } from './chosen';
import { keyFor } from './key';
import { worthTelling } from './out-of-character';
import { hasWords, type Piece } from './pieces';

interface Findings {
  readonly pieces: readonly Piece[] | undefined;
  /** A 1 for each piece that is left out. */
  readonly gone: string;
  /** The date, where this passage changes it. */
  readonly time: string;
  /** The options that were left out of the reply before. */
  readonly offered: string;
  readonly pronoun?: Pronoun;
  /** Whom {{user}} and {{char}} stand for here. */
  readonly names?: { readonly writer?: string; readonly model?: string };
}

const NAME_MACRO = /\{\{(user|char)\}\}/gi;
const RULE_AFTER = /^\s*(?:[-*_=─━═] ?){3,}(?:\n|$)/;
const RULE_BEFORE = /(?:^|\n)(?:[-*_=─━═] ?){3,80}\s{0,9}$/;

export function assemble(
  raw: KeyedPassage,
  { pieces = [raw], gone, time, names, offered, pronoun }: Findings,
): KeyedPassage {
  const named = (text: string) =>
    text.replace(NAME_MACRO, (macro, who: string) => (/user/i.test(who) ? names?.writer : names?.model) ?? macro);
  const told = storyIn(pieces, gone);
  const story = named(offered ? withChoice(told, offered) : told);
  const asides: Aside[] = time ? [{ kind: 'time', text: time }] : [];
  for (const [at, { text, reason }] of pieces.entries()) {
    const said = reason === 'out-of-character' && gone[at] === '1' ? worthTelling(text, raw.by) : '';
    if (hasWords(said)) asides.push({ kind: 'out-of-character', text: named(said) });
  }
  const retold = story === raw.text ? raw : { ...raw, text: tidied(story), ...(asides.length > 0 && { asides }) };
  const cleaned = pronoun ? { ...retold, pronoun } : retold;
  const key = keyFor(raw, cleaned);
  return key === raw.hash ? cleaned : { ...cleaned, key };
}

/** A rule that only set a panel off goes with it, or it would be taken for a chapter break. */
function storyIn(pieces: readonly Piece[], gone: string): string {
  const kept: string[] = [];
  let gap = 'none' as 'none' | 'open' | 'ruled';
  for (const [at, { text, reason }] of pieces.entries()) {
    const last = kept.at(-1) ?? '';
    if (gone[at] !== '1') {
      const rest = gap === 'ruled' || (gap === 'open' && hasWords(text)) ? text.replace(RULE_AFTER, '\n') : text;
      const isSpaced = /\s/.test(last.slice(-1)) || /^[^\p{L}\p{N} ]/u.test(rest);
      // What the site took out has lost its place, so it comes back at the end.
      if (reason === 'site') kept.push(`\n${text}`);
      else kept.push(gap === 'none' ? rest : (isSpaced ? '' : ' ') + rest.replace(/^ +/, ''));
      gap = 'none';
    } else if (reason !== 'site') {
      const unruled = reason === 'status' || reason === 'choices' ? last.replace(RULE_BEFORE, '\n') : last;
      gap = unruled !== last || gap === 'ruled' ? 'ruled' : 'open';
      kept.splice(-1, 1, unruled + (/\n\s*$/.test(text.slice(-9)) ? '\n' : ''));
    }
  }
  return kept.join('');
}

function tidied(text: string): string {
  return text
    .replace(/(?<![ \t])[ \t]+\n/g, '\n')
    .replace(/\n{3,}/g, '\n\n')
    .trim();
}
