import { termsOf } from '../../story/terms';
import { type Fact, factText, STORY_SUBJECT } from '../fact';
import { UNSPACED } from '../words';
import type { Evidence } from './evidence';
import { isRefusal } from './form';
import { hasNewName } from './names';
import { newNumberTest } from './numbers';

/** A fact is short and in the model's own words, so it shares less with its source than a summary does. */
const MIN_OVERLAP = { spaced: 0.25, unspaced: 0.15 };

/** Makes a test that gives a fact back if the source bears it out, as far as names, numbers and words can tell. */
export function factCheck(evidence: Evidence): (fact: Fact) => Fact | undefined {
  const hasNewNumber = newNumberTest(evidence);
  // Put after another word, so that no capital passes for the start of a sentence.
  const isNewName = (words: string) => hasNewName(`of ${words}`, [], evidence);

  /** A subject that the source lacks is an invented name, or only a heading, as in "Wedding: Mara will marry Odo". */
  function subjectOf({ subject, statement, kind }: Fact): string | undefined {
    if (subject === STORY_SUBJECT || !isNewName(subject)) return subject;
    // "Mara's Debt" has its capitals as a title does.
    if (kind === 'thing' && termsOf(subject).length > 1 && evidence.overlap(subject) >= 0.5) return subject;
    const [opening = ''] = /^\p{Lu}\p{L}+/u.exec(statement) ?? [];
    const standsAlone = termsOf(opening).length > 0 && evidence.text.includes(opening);
    return standsAlone || kind === 'rule' || kind === 'time' ? STORY_SUBJECT : undefined;
  }

  return (fact) => {
    const { statement } = fact;
    const subject = subjectOf(fact);
    if (!subject || isRefusal(statement, evidence)) return undefined;
    const text = subject === STORY_SUBJECT ? statement : factText({ subject, statement });
    if (hasNewName(statement, [statement], evidence) || hasNewNumber(text)) return undefined;
    return evidence.overlap(text) < MIN_OVERLAP[UNSPACED.test(text) ? 'unspaced' : 'spaced']
      ? undefined
      : { ...fact, subject };
  };
}
