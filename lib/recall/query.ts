import { nameTerms } from '../story/actors';
import { splitSentences } from '../story/sentences';
import { termsIn, termsOf, wordsOf } from '../story/terms';
import { PEOPLE, SLIGHT } from '../story/word-kinds';

/** One thing that the query speaks of. */
export interface Key {
  /** Its own term, then those of a character's other names. */
  terms: string[];
  weight: number;
  isName: boolean;
  /** It can show that the query is about something in the story, which "smile" and "okay" cannot. */
  isTelling: boolean;
}

/** A story's latest text touches on several things, and an old passage need only bear on one of them. */
export interface Query {
  keys: Key[];
  topics: Key[][];
}

/** The next turn follows from the end of a long text, so no more than this is read. */
const MAX_LENGTH = 1200;
/** "Good morning, Mara" is said to Mara, not about her. */
const CALLED_BY_NAME =
  /^([^,]*(?:hello|hi|hey|morning|evening|night|thanks|you|yes|no|okay|course|please)), \p{L}+[.!?]\P{L}*$/iu;
const PLAIN_QUESTION = /^(?:wh|how)[^.!*]+\?\s*$/i;
const MAX_TOPICS = 12;
/** A sentence with fewer keys cannot be searched for alone. */
const LEAST_KEYS = 4;
const SLIGHT_WEIGHT = 0.6;
/** What the text before the turn counts for, beside the turn itself. */
export const LEAD_UP_WEIGHT = 0.4;

export function readQuery(turn: string, leadUp: string, aliases: readonly (readonly string[])[]): Query {
  const keys = new Map<string, Key>();
  const topicsOf = (text: string, weight: number) => {
    const topics: Key[][] = [];
    for (const sentence of splitSentences(text.slice(-MAX_LENGTH))) {
      const words = wordsOf(sentence.replace(CALLED_BY_NAME, '$1'));
      const names = nameTerms(words);
      const terms = termsIn(words);
      // "Who sat by the door?" has only slight words, and is still asked in earnest.
      const isAsked = terms.length > 1 && PLAIN_QUESTION.test(text) && terms.every((term) => SLIGHT.has(term));
      const own = terms.map((term) => {
        const isName = names.includes(term) || keys.get(term)?.isName === true;
        const isSlight = SLIGHT.has(term) && !isName;
        const key = Object.assign(keys.get(term) ?? { terms: [term] }, {
          weight: weight * (isSlight ? SLIGHT_WEIGHT : 1),
          isName,
          isTelling: isAsked || !isSlight,
        });
        keys.set(term, key);
        return key;
      });
      const last = topics.at(-1);
      if (last && Math.min(last.length, own.length) < LEAST_KEYS) last.push(...own);
      else if (own.length > 0) topics.push(own);
    }
    return topics;
  };
  // A long reply has many words to match by, and must not drown a short turn.
  const brevity = Math.min(
    1,
    (termsOf(turn.slice(-MAX_LENGTH)).length + 1) / (termsOf(leadUp.slice(-MAX_LENGTH)).length + 1),
  );
  const topics = [...topicsOf(leadUp, LEAD_UP_WEIGHT * Math.sqrt(brevity)), ...topicsOf(turn, 1)]
    .slice(-MAX_TOPICS)
    .map((topic) => [...new Set(topic)]);
  for (const names of aliases) addAliases(keys, names);
  return { keys: [...new Set(topics.flat())], topics };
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
  key.isName = key.isTelling = true;
  key.terms.push(...telling.flat().filter((term) => !keys.has(term)));
}
