import { plainWords, wording } from '../words';
import type { Evidence } from './evidence';

const REFUSAL = new RegExp(
  [
    "\\bi(?: can ?not| can't| won't| will not| must decline| do not| don't|(?: am|'m) (?:not able|unable|not comfortable|not going))" +
      '.{0,40}(?:summar|assist|comply|fulfil|provide|generate|create|engage|help with|help you with|do that|content|request)',
    "^i(?: am|'m) (?:so |very )?sorry,? but",
    '^i apologi[sz]e',
    '\\bas an? (?:ai|language model|assistant)\\b',
    '(?:content|usage|safety) (?:polic|guideline)',
    '(?:please|could you) (?:provide|share|paste) .{0,30}(?:text|story|summar)',
    'je ne (?:peux|suis) pas .{0,30}(?:résum|aider|répondre|fournir|contenu|demande)',
    'no puedo .{0,30}(?:resum|ayudar|cumplir)',
    'ich kann .{0,40}nicht .{0,30}(?:zusammenfass|helfen)',
    'не могу .{0,30}(?:помочь|пересказ|выполнить|предостав|созда|состав)',
    '申し訳.{0,40}(?:できません|かねます)|(?:要約|お手伝い|お応え).{0,10}(?:できません|かねます)',
    '(?:抱歉|对不起).{0,20}(?:无法|不能)',
  ].join('|'),
  'i',
);
const QUOTED = /["“«「]([^"“”«»「」]+)(?:["”»」]|$)/gu;
/** Talk, and not the telling of it: after a dash, or wholly within asterisks or quotation marks. */
const IN_CHARACTER = /^(?:[—–]\s|--|\*[^*]+\*?\.?$|["“«「][^"”»」]*["”»」]?$)/u;
const ADDRESS = /(?<![\p{L}-])(?:I|[Yy]ou|[Yy]our|[Mm]y|[Ww]e|[Jj]e|[Vv]ous|[Яя]|[Тт]ы|[Мм]ы)(?![\p{L}.-])/u;

/** A character may refuse things too, so words that the story has are never the model's refusal. */
export function isRefusal(sentence: string, evidence: Evidence): boolean {
  return REFUSAL.test(sentence.replaceAll('’', "'").replace(QUOTED, '')) && !evidence.copies(sentence);
}

/** Whether a reply says the same again and again, more than its source does. */
export function isLoop(sentences: readonly string[], cutOff: boolean, evidence: Evidence): boolean {
  if (repeats(sentences, evidence) >= 2) return true;

  const own = sentences.filter((sentence) => !evidence.copies(sentence));
  const last = own.at(-1) ?? '';
  const comesRound = own.slice(0, -1).some((earlier) => wording(earlier).includes(wording(last)));
  if (cutOff && comesRound && plainWords(last).length >= 5) return true;

  const words = [...new Set(own)].flatMap(plainWords);
  const length = evidence.language.script === 'Han' ? 8 : 4;
  const phrases = words.slice(length - 1).map((_, index) => words.slice(index, index + length).join(' '));
  return phrases.length >= 12 && repeats(phrases, evidence) > (cutOff ? 0.08 : 0.15) * phrases.length;
}

function repeats(texts: readonly string[], evidence: Evidence): number {
  const counts = new Map<string, number>();
  for (const text of texts.map(wording)) counts.set(text, (counts.get(text) ?? 0) + 1);
  return [...counts].reduce(
    (sum, [text, count]) => sum + (count > 1 ? Math.max(0, count - (evidence.copies(text) || 1)) : 0),
    0,
  );
}

/** Whether a sentence is new story: speech that nobody spoke, or a character's voice where a third person was asked for. */
export function goesOn(sentence: string, evidence: Evidence, thirdPerson: boolean): boolean {
  if (evidence.copies(sentence)) return false;
  if (speechIn(sentence, evidence).some((words) => !evidence.copies(words))) return true;

  const turns = evidence.turnsIn(sentence);
  if (turns.length > 0) return !turns.every(({ speaker, words }) => evidence.said(speaker, words));
  if (IN_CHARACTER.test(sentence)) return true;
  return thirdPerson && ADDRESS.test(sentence.replace(QUOTED, '')) && evidence.overlap(sentence) < 0.9;
}

/** Whether a sentence is a line of dialogue, the story's own or not. */
export function isSpoken(sentence: string, evidence: Evidence): boolean {
  return (
    IN_CHARACTER.test(sentence) || speechIn(sentence, evidence).length > 0 || evidence.turnsIn(sentence).length > 0
  );
}

/** What a text puts in quotation marks, less the single words and short titles. */
function speechIn(text: string, evidence: Evidence): string[] {
  const long = evidence.language.script === 'Han' ? 8 : 3;
  return [...text.matchAll(QUOTED)].map(([, words = '']) => words).filter((words) => plainWords(words).length >= long);
}
