import type { Completion } from '../../engines/engine';
import { differ, languageOf } from '../language';
import type { Rejection } from '../rejection';
import type { Written } from '../task';
import { plainWords, UNSPACED, wording } from '../words';
import type { Evidence } from './evidence';
import { goesOn, isLoop, isRefusal, isSpoken } from './form';
import { hasNewName } from './names';
import { newNumberTest } from './numbers';
import { type Sentence, tidy } from './tidy';

export type Verdict = Written | { rejected: Rejection };

interface Asked {
  /** Our own words to the model, which it may say back. */
  instruction: string;
  thirdPerson: boolean;
}

/**
 * The least share of its terms that a summary, and any one sentence of it, has in common with the source.
 * Without spaces, terms are overlapping pieces of words, and a fair retelling shares fewer of them.
 */
const MIN_OVERLAP = { summary: 0.45, unspacedSummary: 0.25, sentence: 0.15 };
const PRONOUN = /^(?:he|she|they|his|her|their|il|elle|ils|elles|он|она|они|его|её|их)(?!\p{L})|^彼/iu;

/** Keeps what can be kept of a reply. No check here can tell that who did what is right: that is the reading test's job. */
export function check({ text, cutOff }: Completion, evidence: Evidence, asked: Asked): Verdict {
  const instruction = wording(asked.instruction);
  const sentences = tidy(text, cutOff).filter(
    (each) => evidence.copies(each.text) || !instruction.includes(wording(each.text)),
  );
  const texts = sentences.map((sentence) => sentence.text);
  const whole = texts.join(' ');

  if (texts.some((sentence) => isRefusal(sentence, evidence))) return { rejected: 'refusal' };
  // A loop within one sentence never reaches a full stop, so look before the cut-off end is removed.
  const uncut = tidy(text, false).map((sentence) => sentence.text);
  if (isLoop(uncut, cutOff, evidence)) return { rejected: 'loop' };
  // It acted the scene out until it had no room left.
  const spoken = uncut.map((sentence) => isSpoken(sentence, evidence));
  if (cutOff && (spoken.at(-1) || spoken.filter(Boolean).length >= 2)) return { rejected: 'continuation' };
  if (plainWords(whole).length < 3) return { rejected: 'empty' };
  if (differ(languageOf(whole), evidence.language) && evidence.overlap(whole) < 0.9) return { rejected: 'language' };

  const hasNewNumber = newNumberTest(evidence);
  const faultOf = (sentence: string): Rejection | undefined => {
    if (goesOn(sentence, evidence, asked.thirdPerson)) return 'continuation';
    if (hasNewName(sentence, texts, evidence) || hasNewNumber(sentence)) return 'invented';
    return evidence.overlap(sentence) < MIN_OVERLAP.sentence ? 'unrelated' : undefined;
  };
  const faults = texts.map(faultOf);
  const kept = keep(sentences, faults);

  const continuing = faults.filter((fault) => fault === 'continuation').length;
  if (continuing >= Math.min(cutOff ? 1 : 2, texts.length / 2)) return { rejected: 'continuation' };
  const keptText = kept.map((sentence) => sentence.text).join(' ');
  if (keptText.length < whole.length / 2) return { rejected: faults.find(Boolean) ?? 'loop' };
  const least = UNSPACED.test(keptText) ? MIN_OVERLAP.unspacedSummary : MIN_OVERLAP.summary;
  if (evidence.overlap(keptText) < least) return { rejected: 'unrelated' };

  const lines = kept.map((sentence) => ({ text: sentence.text, passage: evidence.bestPassage(sentence.text) }));
  const turningPoint = lines[kept.findIndex(({ starred }) => starred)];
  return turningPoint ? { lines, turningPoint } : { lines };
}

/** Each sound sentence once. After a gap, "he" would seem to mean the wrong person, so that sentence goes too. */
function keep(sentences: readonly Sentence[], faults: readonly (Rejection | undefined)[]): Sentence[] {
  const kept = new Map<string, Sentence>();
  let gap = false;
  sentences.forEach((sentence, index) => {
    gap = faults[index] !== undefined || (gap && PRONOUN.test(sentence.text));
    if (!gap && !kept.has(wording(sentence.text))) kept.set(wording(sentence.text), sentence);
  });
  return [...kept.values()];
}
