import type { Exportable } from './exportable';
import { siteEntries } from './site-entries';

const MOST_KEYS = 6;
/** A capitalised word in mid-sentence, or a word in katakana. */
const NAME = /(?<=[\p{Ll},] )\p{Lu}\p{Ll}{2,30}|\p{Script=Katakana}[\p{Script=Katakana}ー]{1,30}/gu;
const WORD = /\p{L}{2,12}/gu;

/** AI Dungeon story cards. No card can be always on, so each is set off by the names in its text. */
export function toStoryCards(memory: Exportable): object {
  const entries = siteEntries(memory);
  const names = new Set(entries.flatMap(({ text }) => text.match(NAME) ?? []));
  return entries.map(({ label, text, key }) => ({
    title: label,
    keys: key || keysOf(text, names).join(','),
    value: text,
    type: memory.category,
    description: '',
    useForCharacterCreation: false,
  }));
}

/** A text that names nobody falls back on its longest words. */
function keysOf(text: string, names: ReadonlySet<string>): string[] {
  const words = [...new Set([...(text.match(NAME) ?? []), ...(text.match(WORD) ?? [])])];
  const named = words.filter((word) => names.has(word));
  return (named.length > 0 ? named : words.sort((a, b) => b.length - a.length)).slice(0, MOST_KEYS);
}
