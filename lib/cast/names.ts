import { termsOf } from '../story/terms';
import { PEOPLE } from '../story/word-kinds';
import { addTally, type Tallies, type Tally, TITLE } from './mentions';

export interface Person {
  /** The commonest first. */
  names: string[];
  mentions: number;
}

interface Name {
  name: string;
  tally: Tally;
  title: string;
  words: string[];
}

const MOST_NAMES = 300;

/** Sorts names into people, the most mentioned first. Two people taken for one is worse than one listed twice. */
export function findPeople(tallies: Tallies): Person[] {
  const names = [...tallies]
    .filter(([name, tally]) => isName(name, tally))
    .sort(([name, a], [other, b]) => b.mentions - a.mentions || (name < other ? -1 : 1))
    .slice(0, MOST_NAMES)
    .filter(([name, tally]) => !isOnlyARole(name, tally))
    .map(([name, tally]) => ({ name, tally, title: TITLE.exec(name)?.[0] ?? '', words: wordsOfName(name) }));

  const headOf = new Map<string, string>();
  // "Phileas Fogg" takes in "Mr. Phileas Fogg", but it is "Prince Andrew" that takes in "Andrew".
  const fullness = ({ words, title, tally }: Name) =>
    2 * words.length + Number(words.length > 1 ? !title : title !== '') + (tally.speaks ? 0.5 : 0);
  const holders = new Map<string, Name[]>();
  for (const own of names.toSorted((a, b) => fullness(b) - fullness(a))) {
    const sharing = holders.get(own.words[0] ?? '') ?? [];
    const longer = sharing.filter((other) => fullness(other) > fullness(own) && mayStandFor(own, other));
    const claims = new Map<string, Tally>();
    for (const { name, tally } of longer) addTally(claims, headOf.get(name) ?? name, tally);
    const [first, second] = [...claims].sort(([, a], [, b]) => b.mentions - a.mentions);
    const isClear = first && first[1].mentions >= 6 * (second?.[1].mentions ?? 0);
    headOf.set(own.name, isClear ? first[0] : own.name);
    for (const word of own.words) holders.set(word, [...(holders.get(word) ?? []), own]);
  }

  const totals = new Map<string, Tally>();
  const groups = new Map<string, string[]>();
  for (const { name, tally } of names) {
    const head = headOf.get(name) ?? name;
    addTally(totals, head, tally);
    groups.set(head, [...(groups.get(head) ?? []), name]);
  }
  return [...totals]
    .filter(([, tally]) => isPerson(tally))
    .map(([head, { mentions }]) => ({ names: groups.get(head) ?? [], mentions }))
    .sort((a, b) => b.mentions - a.mentions);
}

function wordsOfName(name: string): string[] {
  return name.replace(TITLE, '').toLowerCase().split(/[ ・]/);
}

function mayStandFor(short: Name, full: Name): boolean {
  if (!short.words.every((word) => full.words.includes(word)) || (short.tally.speaks && full.tally.speaks))
    return false;
  if ([short, full].some(({ tally }) => tally.asPlace > tally.mentions / 2)) return false;
  if (!short.title || short.title === full.title) return true;
  // "Mrs. Harker" may be Jonathan Harker's wife, and "Lady Henry" is not Lord Henry Wotton.
  const mayBeKin = short.words.length > 1 ? /^(?:Mrs|Mme|Madame|Lady)\b/ : /^(?:M|Lady|Countess|Princess|Queen)/;
  const isKnownInFull = short.words.length > 1 || full.tally.mentions * 10 > short.tally.mentions;
  return !full.title && !mayBeKin.test(short.title) && isKnownInFull;
}

/** A capital that only ever starts a sentence proves nothing, unless an English verb follows it again and again. */
function isName(name: string, { speaks, certain, mentions, asPerson }: Tally): boolean {
  return speaks > 0 || certain * 10 > mentions || (asPerson > Math.max(1, mentions / 4) && /^[A-Z]/.test(name));
}

/** "Mother" or "Captain" is somebody else in every mouth. */
function isOnlyARole(name: string, { speaks }: Tally): boolean {
  if (speaks > 0) return /^(?:you|all|user|system|narrator)$|,/i.test(name);
  return TITLE.test(`${name} `) ? !name.includes(' ') : termsOf(name).every((term) => PEOPLE.has(term));
}

function isPerson({ mentions, asPerson, asPlace, speaks }: Tally): boolean {
  return speaks > 1 || (mentions > 1 && asPerson + speaks > Math.max(asPlace / 2, mentions / 25));
}
