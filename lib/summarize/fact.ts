import { plainWords } from './words';

/** What a fact's subject is; or, for the last four, what sort of fact it is. A promise is one that is still open. */
export const FACT_KINDS = ['person', 'place', 'thing', 'promise', 'secret', 'rule', 'time'] as const;
export type FactKind = (typeof FACT_KINDS)[number];

/** The subject of a fact that is about no one person, place or thing. */
export const STORY_SUBJECT = 'Story';

/** One short statement that will matter later. */
export interface Fact {
  subject: string;
  statement: string;
  kind?: FactKind;
}

export interface SpanFact extends Fact {
  /** Those that best support it, counted from the start of what its summary covers. */
  passages: number[];
}

const MOST_CHARACTERS = 400;
const LINE = /^([^:：.!?"“]{1,60}?|[^:：!?"“]{1,30}?)\s*(?:[([（]([^()[\]（）]{1,30})[)\]）])?\s*[:：]\s*(\S.*)$/u;
const LABEL = new RegExp(`^[([](${FACT_KINDS.join('|')})[)\\]]\\s*|\\s*[([](${FACT_KINDS.join('|')})[)\\]]\\.?$`, 'i');

export const factText = ({ subject, statement }: Fact): string => `${subject}: ${statement}`;

/** The kind says something of this one fact, and not of its subject. */
export const isStanding = ({ kind }: Fact): boolean => kind === 'promise' || kind === 'secret' || kind === 'rule';

/** As a model is shown it. */
export function labelled(fact: Fact): string {
  return isStanding(fact) ? `${fact.subject} (${fact.kind}): ${fact.statement}` : factText(fact);
}

/** The same for "The Compass" and "compass". */
export function subjectKey({ subject }: Pick<Fact, 'subject'>): string {
  return plainWords(subject).join(' ').replace(/^the /, '');
}

/** Reads `Subject (kind): statement`. Models also put the kind at either end of the statement, or leave it out. */
export function parseFact(line: string): Fact | undefined {
  const [, subject, label = '', rest = ''] = (line.length <= MOST_CHARACTERS && LINE.exec(line)) || [];
  const statement = rest.replace(LABEL, '').replace(/[\s.;。]+$/u, '');
  if (!subject?.trim() || plainWords(statement).length === 0) return undefined;
  const labels = plainWords(`${label} ${LABEL.exec(rest)?.[0] ?? ''}`);
  const kind = FACT_KINDS.findLast((each) => labels.includes(each));
  return { subject: subject.trim(), statement, ...(kind && { kind }) };
}
