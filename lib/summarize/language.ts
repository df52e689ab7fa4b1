import { plainWords, wordSet } from './words';

/** Frequent small words that tell neighbouring languages apart. */
const SMALL_WORDS = {
  English: wordSet('the and of to that with his her she they you it from had is was were have but my'),
  French: wordSet('le les des et est une dans qui pour pas elle il au avec sur vous je du ses mais était'),
  German: wordSet('der die das und ist nicht ein eine mit sich auf dem den sie ich zu von aber hatte'),
  Spanish: wordSet('el los las y del una con por para su sus pero había cuando muy ella yo'),
  Italian: wordSet('il gli che di non per una della con sono nel ma anche aveva lui lei'),
  Portuguese: wordSet('os não uma um com para do da em ele ela mas seu sua foi você ao'),
  Dutch: wordSet('het een van niet dat ik zijn hij ze op met voor maar naar'),
  Polish: wordSet('się nie że jest na jak ale jego przez był była tylko już'),
  Russian: wordSet('и что он она его как это с был была было они но к из когда чтобы меня'),
  Ukrainian: wordSet('і що він вона його як це з був була було вони але від коли щоб'),
};

const SCRIPTS = ['Latin', 'Cyrillic', 'Greek', 'Arabic', 'Hebrew', 'Devanagari', 'Thai', 'Hangul', 'Han'] as const;
const LETTERS = SCRIPTS.map((script) => ({
  script,
  pattern: new RegExp(script === 'Han' ? '[\\p{sc=Han}\\p{sc=Hiragana}\\p{sc=Katakana}]' : `\\p{sc=${script}}`, 'u'),
}));
const KANA = /[\p{sc=Hiragana}\p{sc=Katakana}]/u;

type Script = (typeof SCRIPTS)[number];
type LanguageName = keyof typeof SMALL_WORDS | 'Japanese' | 'Chinese' | 'Korean';

export interface Language {
  script?: Script;
  /** Only when we are sure: asking for the wrong language is worse than naming none. */
  name?: LanguageName;
}

export function languageOf(text: string): Language {
  const words = plainWords(text);
  const count = (test: (word: string) => boolean) => words.filter(test).length;
  const [most] = LETTERS.map(({ script, pattern }) => ({ script, count: count((word) => pattern.test(word)) })).sort(
    (a, b) => b.count - a.count,
  );
  if (!most?.count) return {};
  const { script } = most;
  if (script === 'Hangul') return { script, name: 'Korean' };
  if (script === 'Han')
    return { script, name: count((word) => KANA.test(word)) > most.count / 10 ? 'Japanese' : 'Chinese' };

  const [first, second] = Object.entries(SMALL_WORDS)
    .map(([name, small]) => ({ name: name as LanguageName, found: words.filter((word) => small.has(word)) }))
    .sort((a, b) => b.found.length - a.found.length);
  if (!first || !second) return { script };
  // A language that we do not list shares a few small words with one that we do, but never many different ones.
  const varied = new Set(first.found).size >= Math.min(8, Math.max(2, words.length / 25));
  const sure = varied && first.found.length >= words.length / 10 && first.found.length >= 1.5 * second.found.length;
  return sure ? { script, name: first.name } : { script };
}

export function differ(a: Language, b: Language): boolean {
  if (a.script && b.script && a.script !== b.script) return true;
  return Boolean(a.name && b.name && a.name !== b.name);
}
