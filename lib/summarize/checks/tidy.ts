import { splitSentences } from '../../story/sentences';
import { STAR } from '../quote';
import { plainWords } from '../words';

export interface Sentence {
  text: string;
  starred: boolean;
}

const SUMMARY =
  'summary|recap|synopsis|résumé|resumen|resumo|riassunto|zusammenfassung|содержание|пересказ|要約|あらすじ|摘要';
const GREETING = /^(?:sure|certainly|of course|okay|ok|absolutely|bien sûr|конечно|はい)(?: thing)?[!.。！]\s*/i;
/** "Here is the summary:", or any other short lead-in that names what follows. */
const LEAD_IN = new RegExp(`^[^\\n:：]{0,80}(?:${SUMMARY})[^\\n.:：]{0,80}[:：]\\s*`, 'i');
const LABEL = new RegExp(`^(?:\\p{L}+ )?(?:${SUMMARY})$`, 'iu');
const TURNING_POINT = /^(?:major )?turning point\s*:\s*/i;
/** Talk about the summary, to the person who asked for it. */
const ASIDE = new RegExp(
  [
    `(?:here is|here's|here’s|below is|voici|вот|以下).{0,60}(?:${SUMMARY})`,
    '\\(?note\\s*:',
    '(?:please )?let me know',
    'i hope (?:this|that) ',
    'would you like me ',
    '(?:this|the) (?:summary|recap) ',
    '(?:there (?:is|was|are|were) )?no (?:major )?turning point',
  ]
    .map((opening) => `^${opening}`)
    .join('|'),
  'i',
);
const WORD_COUNT =
  /[([](?:word count:? \d+|(?:about |~)?\d+ (?:words|characters|mots|слов\p{L}*))[)\]]|^word count.*/gimu;
const ENDING = /[.!?…。！？؟।]["'”’»」』）)*_\s]*$/u;

/** The sentences of the summary in a reply, without its wrapping or a last sentence that was cut off. */
export function tidy(reply: string, cutOff: boolean): Sentence[] {
  const body = reply
    .replace(/<\/?(?:story|summary)>|^```.*|^#{1,6} .*|^[-*_= ]{3,}$/gim, '')
    .replace(/\*\*|__/g, '')
    .replace(WORD_COUNT, '')
    .trim()
    .replace(GREETING, '')
    .replace(LEAD_IN, '')
    .replace(/^["“]([^"“”]+)["”]\s*\}?$/, '$1');
  const paragraphs = body
    .split('\n')
    .map((line) => line.replace(/^\s*(?:[-*•]|\d{1,2}[.)])\s+/, '').trim())
    .filter((line) => line && !/[:：]$/.test(line) && !LABEL.test(line));

  const sentences = paragraphs.flatMap(starredSentences).filter(({ text }) => !ASIDE.test(text));
  if (cutOff && !ENDING.test(sentences.at(-1)?.text ?? '')) sentences.pop();
  return sentences.flatMap((sentence) => {
    if (ENDING.test(sentence.text)) return [sentence];
    // A title, unless it is long enough to be a list item with no full stop.
    return plainWords(sentence.text).length < 4 ? [] : [{ ...sentence, text: `${sentence.text}.` }];
  });
}

function starredSentences(paragraph: string): Sentence[] {
  const sentences = splitSentences(paragraph.replaceAll(STAR, ` ${STAR} `));
  return sentences.flatMap((sentence, index) => {
    const bare = sentence.replace(new RegExp(`\\s*${STAR}\\s*`, 'g'), ' ').trim();
    // A star on its own, after the full stop, belongs to the sentence before.
    const starred = sentence.includes(STAR) || sentences[index + 1] === STAR || TURNING_POINT.test(bare);
    return plainWords(bare).length > 0 ? [{ text: bare.replace(TURNING_POINT, ''), starred }] : [];
  });
}
