import { plainWords, wording } from './words';

export interface Question {
  passage: string;
  question: string;
  expected: string;
  /** The other person in the passage. */
  other: string;
}

/** Whether a reply gives the right name, alone or in a sentence. Naming both is right only if it plainly chooses. */
export function isRight(reply: string, { passage, question, expected, other }: Question): boolean {
  const [right, wrong] = [expected.toLowerCase(), other.toLowerCase()];
  const sentences = reply
    .split(/(?<=[.!?])\s+|\n/)
    .map((sentence) => wording(sentence).replace(new RegExp(` (?:not|rather than) ${wrong} `), ' '))
    .filter((sentence) => sentence.includes(` ${right} `) || sentence.includes(` ${wrong} `));
  const [first, ...later] = sentences;
  if (!first?.includes(` ${right} `)) return false;
  if (new RegExp(` (?:not|n t|[a-z]+n t) ${right} `).test(first)) return false;
  if (!sentences.join('').includes(` ${wrong} `)) return true;

  const hedge = new RegExp(`^ ${wrong} $| (?:or|maybe|perhaps|possibly|either|both|actually|be) ${wrong} |^ or `);
  if (sentences.some((sentence) => hedge.test(sentence))) return false;
  // Reading the passage back names both and chooses neither.
  if (first.trim().includes(' ') && wording(passage).includes(first)) return false;

  const verb = plainWords(question.replace('really', ''))[1];
  const claims = (name: string, sentence: string) =>
    new RegExp(` ${name} (?:s |really |(?:is|was) the one who )?${verb} | ${verb} by ${name} `).test(sentence);
  if (!first.includes(` ${wrong} `)) return verb === 'is' || !later.some((sentence) => claims(wrong, sentence));
  const explains = new RegExp(`^ (?:it was )?${right} (?:because|since|as|she|who) `).test(first);
  return explains || (claims(right, first) && !claims(wrong, first) && !first.includes(` ${wrong} and ${right} `));
}

/** The answer to each of several numbered questions; empty where there is none. */
export function splitAnswers(reply: string, count: number): string[] {
  const numbered = [...reply.matchAll(/(\d+)\W+([^\d\n]*)/g)];
  const listed = reply.split(/[\n,;]+/).filter((answer) => /\p{L}/u.test(answer) && !answer.trim().endsWith(':'));
  return Array.from({ length: count }, (_, index) => {
    if (numbered.length === 0) return (listed.length === count && listed[index]?.trim()) || '';
    return numbered.findLast(([, number]) => Number(number) === index + 1)?.[2]?.trim() ?? '';
  });
}
