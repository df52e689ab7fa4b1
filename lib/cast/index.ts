import type { LedgerLine } from '../memory/ledger/line';
import type { CastEdit } from '../memory/marks';
import { referenceOf } from '../story/actors';
import type { Passage } from '../story/passage';
import { quote, type Statement, statementsOf } from '../story/statements';
import { termsIn } from '../story/terms';
import { SLIGHT, WEIGHTY } from '../story/word-kinds';
import type { Line } from '../summarize/task';
import { addTally, type Tallies, type Tally, tallyPassage } from './mentions';
import { findPeople, type Person } from './names';
import { peopleOfLedger, type Subject } from './subjects';

export interface Character {
  /** The name that was found or added, which the writer's edits hold on to. */
  found: string;
  name: string;
  aliases: string[];
  /** The latest fact or sentence that tells something of them. */
  lastKnown?: Line;
  note?: string;
  mentions: number;
  edited: boolean;
}

/** Names are counted a block of passages at a time, so a new turn or an edit costs one block. */
interface Block {
  passages: readonly Passage[];
  each: Tallies[];
  all: Tallies;
}

const BLOCK_SIZE = 256;
const MOST_FOUND = 60;
/** How many of a character's latest passages are searched for the last thing known. */
const LATEST = 8;

const passageTallies = new WeakMap<Passage, Tallies>();
const blocksByStart = new WeakMap<Passage, Block>();
const totalsByStart = new WeakMap<Passage, { blocks: ReadonlySet<Block>; total: Map<string, Tally> }>();

/**
 * Who is in the story as it reads now, the most mentioned first, with the writer's corrections. With a ledger, they are
 * its subjects.
 */
export function findCast(
  passages: readonly Passage[],
  edits: readonly CastEdit[],
  ledger: readonly LedgerLine[] = [],
): Character[] {
  const blocks = Array.from({ length: Math.ceil(passages.length / BLOCK_SIZE) }, (_, at) =>
    blockOf(passages.slice(at * BLOCK_SIZE, (at + 1) * BLOCK_SIZE)),
  );
  const tallies = totalOf(blocks);
  const latestEdits = [...new Map(edits.map((edit) => [edit.found, edit])).values()];
  const guessed = findPeople(tallies).slice(0, MOST_FOUND);
  const read = ledger.reduce((end, { spans }) => spans.reduce((to, span) => Math.max(to, span.to), end), 0);
  // The ledger knows nothing yet of those who came after what it has read.
  const stays = (person: Person) =>
    person.names.some((name) => tallies.get(name)?.speaks) ||
    latestEdits.some((edit) => isOf(edit, person)) ||
    firstMention(person.names, blocks) >= read;
  const people: Subject[] = read > 0 ? peopleOfLedger(ledger, { guessed, tallies, stays }) : guessed;
  const added = latestEdits
    .filter((edit) => !people.some((person) => isOf(edit, person)))
    .map(({ found }): Subject => ({ names: [found], mentions: tallies.get(found)?.mentions ?? 0 }));
  // Giving one character's name to another as an alias makes them one.
  const claimed = new Set(
    latestEdits.flatMap(({ aliases = [], moreAliases = [], removed }) => (removed ? [] : [...aliases, ...moreAliases])),
  );

  return [...people, ...added].flatMap((person) => {
    const { names, mentions } = person;
    const edit = latestEdits.findLast((each) => isOf(each, person));
    if (edit ? edit.removed : claimed.has(names[0] ?? '')) return [];
    const found = edit?.found ?? names[0] ?? '';
    const name = edit?.name ?? found;
    // After a rename, the name that the story uses is an alias.
    const called = new Set([found, ...(edit?.aliases ?? names), ...(edit?.moreAliases ?? [])]);
    const aliases = [...called].filter((alias) => alias !== name);
    const lastKnown = person.latest ?? lastKnownOf([...names, ...aliases], blocks);
    return { found, name, aliases, lastKnown, note: edit?.note, mentions, edited: edit !== undefined };
  });
}

const isOf = ({ found, added }: CastEdit, { names }: Person) => (added ? names[0] === found : names.includes(found));

const holdsAny = (names: readonly string[], tallies?: Tallies) => names.some((name) => tallies?.has(name));

function firstMention(names: readonly string[], blocks: readonly Block[]): number {
  const number = blocks.findIndex(({ all }) => holdsAny(names, all));
  return number * BLOCK_SIZE + (blocks[number]?.each.findIndex((tallies) => holdsAny(names, tallies)) ?? 0);
}

function blockOf(passages: readonly Passage[]): Block {
  const [start] = passages;
  const known = start && blocksByStart.get(start);
  if (known?.passages.length === passages.length && known.passages.every((own, at) => own === passages[at]))
    return known;
  const each = passages.map((passage) => {
    const tallies = passageTallies.get(passage) ?? tallyPassage(passage);
    passageTallies.set(passage, tallies);
    return tallies;
  });
  const block = { passages, each, all: sum(each) };
  if (start) blocksByStart.set(start, block);
  return block;
}

/** The story's last total, brought up to date by the blocks that have come and gone. */
function totalOf(blocks: readonly Block[]): Tallies {
  const start = blocks[0]?.passages[0];
  if (!start) return new Map();
  const { blocks: counted, total } = totalsByStart.get(start) ?? { blocks: new Set<Block>(), total: new Map() };
  const now = new Set(blocks);
  for (const block of counted) if (!now.has(block)) add(total, block.all, -1);
  for (const block of now) if (!counted.has(block)) add(total, block.all, 1);
  totalsByStart.set(start, { blocks: now, total });
  return total;
}

function add(total: Map<string, Tally>, part: Tallies, times: number): void {
  for (const [name, tally] of part) addTally(total, name, tally, times);
}

function sum(parts: readonly Tallies[]): Tallies {
  const total = new Map<string, Tally>();
  for (const part of parts) add(total, part, 1);
  return total;
}

function lastKnownOf(names: readonly string[], blocks: readonly Block[]): Line | undefined {
  let best: { line: Line; rank: number } | undefined;
  let searched = 0;
  for (const [number, { passages, each, all }] of [...blocks.entries()].reverse()) {
    for (let at = holdsAny(names, all) ? passages.length - 1 : -1; at >= 0; at--) {
      const passage = passages[at];
      if (!passage || !holdsAny(names, each[at])) continue;
      for (const statement of statementsOf(passage).toReversed()) {
        const isAbout = names.some((name) => statement.text.includes(name));
        const isOwn =
          names.includes(statement.speaker) &&
          ((statement.start === 0 && referenceOf(statement) === 'leans') || /\b(?:I|my)\b/i.test(statement.text));
        if (statement.marker || !(isAbout || isOwn)) continue;
        const rank = rankOf(statement, isAbout);
        if (rank > (best?.rank ?? -1)) {
          best = { line: { text: quote(passage, statement), passage: number * BLOCK_SIZE + at }, rank };
        }
      }
      if (++searched === LATEST || best?.rank === TOLD) return best?.line;
    }
  }
  return best?.line;
}

const TOLD = 2;

/** Narration about someone beats their talk, which beats a question, a greeting or a gesture. */
function rankOf(statement: Statement, isAbout: boolean): number {
  const { text, words, spoken } = statement;
  const solid = termsIn(words).filter((term) => !SLIGHT.has(term));
  const tells = solid.length > 2 || solid.some((term) => WEIGHTY.has(term));
  if (!tells || /[?？]|[:—-]$|, \p{Lu}\p{L}+[.!]\P{L}*$/u.test(text)) return 0;
  return isAbout && !spoken && referenceOf(statement) !== 'leans' ? TOLD : 1;
}
