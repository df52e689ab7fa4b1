import { nameTerms, referenceOf } from '../story/actors';
import { splitSentences } from '../story/sentences';
import { termsIn, termsOf, wordsOf } from '../story/terms';
import { PEOPLE } from '../story/word-kinds';
import { synonymsOf } from './synonyms';

/** One thing that the query speaks of. */
export interface Key {
  term: string;
  /** Its synonyms, or the terms of a character's other names. */
  aliases: string[];
  isName: boolean;
}

/** A story's latest text touches on several things, and an old passage need only bear on one of them. */
export interface Query {
  keys: Key[];
  topics: Key[][];
  /** It is one plain question. */
  asks: boolean;
}

/** The next turn follows from the end of a long text, so no more than this is read. */
const MAX_LENGTH = 2000;
/** "Good morning, Mara" is said to Mara, not about her. */
const CALLED_BY_NAME =
  /^([^,]*(?:hello|hi|hey|morning|evening|night|thanks|you|yes|no|okay|course|please)), \p{L}+[.!?]\P{L}*$/iu;
const MAX_TOPICS = 12;
/** A sentence with fewer keys cannot be searched for alone. */
const LEAST_KEYS = 3;

export function readQuery(text: string, aliases: readonly (readonly string[])[]): Query {
  const keys = new Map<string, Key>();
  const topics: Key[][] = [];
  for (const sentence of splitSentences(text.slice(-MAX_LENGTH))) {
    const words = wordsOf(sentence.replace(CALLED_BY_NAME, '$1'));
    const names = nameTerms(words);
    const leans = referenceOf({ text: sentence, words, spoken: false }) === 'leans';
    const own = termsIn(words).map((term) => {
      const key = keys.get(term) ?? { term, aliases: [], isName: false };
      key.isName ||= names.includes(term);
      keys.set(term, key);
      return key;
    });
    const last = topics.at(-1) ?? [];
    if (last.length > 0 && Math.min(last.length, own.length) < LEAST_KEYS) last.push(...own);
    else if (own.length > 0) topics.push(leans ? [...own, ...subjectsOf(last)] : own);
  }
  for (const key of keys.values()) key.aliases = synonymsOf(key.term).filter((term) => !keys.has(term));
  for (const names of aliases) addAliases(keys, names);
  const latest = topics.slice(-MAX_TOPICS).map((topic) => [...new Set(topic)]);
  return { keys: [...new Set(latest.flat())], topics: latest, asks: /^(?:wh|how)[^.!*]+\?\s*$/i.test(text) };
}

/** Whom a "he" or "she" in the next sentence may mean. */
function subjectsOf(topic: readonly Key[]): Key[] {
  return topic.filter((key, at) => key.isName || at === 0);
}

function addAliases(keys: ReadonlyMap<string, Key>, names: readonly string[]): void {
  const telling = names.map((name) => {
    // The title in "Prince Andrew" would bring in every prince, but "the Captain" has no other word.
    const terms = termsOf(name);
    const own = terms.filter((term) => !PEOPLE.has(term));
    return own.length > 0 ? own : terms;
  });
  const [used] = telling.find((terms) => terms.length > 0 && terms.every((term) => keys.has(term))) ?? [];
  const key = used === undefined ? undefined : keys.get(used);
  if (!key) return;
  key.isName = true;
  key.aliases.push(...telling.flat().filter((term) => !keys.has(term)));
}
