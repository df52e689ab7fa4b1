import { termsOf } from '../../story/terms';
import { countTokens } from '../../story/tokens';
import { askForList } from '../ask-for-list';
import { Evidence } from '../checks/evidence';
import { factCheck } from '../checks/fact';
import { type Fact, factText, labelled, parseFact, subjectKey } from '../fact';
import { nearest } from '../nearest';
import { evenGroups } from '../parts';
import { textRoom } from '../portion';
import { quote } from '../quote';
import type { Change } from '../task';
import { shareIn } from '../words';
import type { JobKind, SummarizeOptions } from './kind';

/** A line of the ledger, with the ids of the span facts in it. The last of those is the latest. */
interface FoldLine extends Fact {
  facts: readonly string[];
}

interface FoldTask {
  kind: 'fold';
  /** The whole ledger, oldest first. The model is shown as much of it as suits its context. */
  lines: readonly FoldLine[];
  /** The numbers of the lines that are new, those of one subject together. */
  fresh: readonly number[];
}

const INSTRUCTION = [
  'The numbered facts above are from one story, in order: a higher number is later. Those marked + are new.',
  'Together they must say how things stand now. Compare each new line with all the others, whatever their subject: when someone dies, leaves or changes role, or a thing or place changes, every line that mentions them may be out of date.',
  'Every line stays unless you change it. Answer only with changes that involve a new line, one to a line:',
  '\n"DROP a b BY c" when line c shows that lines a and b are no longer true, or are small finished business, or when c says all that they say. Keep who did a great deed, and any promise or secret that c does not end.',
  '\n"JOIN a b: Subject: fact" to put one line of at most 25 words in place of two or more on the same matter, as when one is only partly out of date.',
  'Say "now" or "no longer" where a reader might believe the old state. Use the usual name of a person or thing, and keep (promise), (secret) or (rule) after it only while that holds.',
  '\nLeave nothing that is out of date, lose nothing that is still true, and add nothing of your own. If nothing changes, answer NONE.',
]
  .join(' ')
  .replaceAll(' \n', '\n');

/** Known lines shown for each token of new ones, and the least that is shown. More costs more than it finds. */
const KNOWN = { times: 2.5, least: 1200 };
const REPLY_SHARE = 0.7;
/** The share of the context that is left once every line has its number. */
const UNNUMBERED = 0.85;
const DROP = /^DROP\b([\d\s,+&#-]|and\b)+?\(?\s*(?:replaced\s+)?BY\b:?\s*(?:line\s*)?[+#]?(\d+)/i;
const JOIN = /^JOIN\b((?:[\d\s,+&#]|and\b)+)[:=→>-]+\s*(.+)/i;
/** Words that a join adds by itself, to say that something has changed. */
const OF_CHANGE = new Set(termsOf('now no longer formerly former once still since currently instead'));

const tokensOf = (line?: Fact) => (line ? countTokens(labelled(line)) + 2 : 0);
const sum = (numbers: readonly number[]) => numbers.reduce((total, each) => total + each, 0);
const knownTokens = (fresh: number) => Math.max(KNOWN.least, KNOWN.times * fresh);

/** Compares new facts with the ledger. The model answers only with changes, so no line can drift by being copied. */
export const fold: JobKind<FoldTask> = {
  async run({ lines, fresh }, options) {
    const { engine } = options;
    const roomBeside = (reply: number) => UNNUMBERED * textRoom(engine, reply, countTokens(INSTRUCTION));
    const texts = lines.map(labelled);
    // Half of the room is for known lines, and the reply needs some too.
    const most = Math.max(100, roomBeside(0) / (2 + REPLY_SHARE));
    const changes: Change[] = [];
    let isAnswered = false;
    for (const part of evenGroups(fresh, most, (at) => tokensOf(lines[at]))) {
      const size = sum(part.map((at) => tokensOf(lines[at])));
      const reply = Math.ceil(60 + size * REPLY_SHARE);
      const room = Math.min(knownTokens(size), roomBeside(reply) - size);
      const numbers = [...part, ...nearest(texts, part, room)].sort((a, b) => a - b);
      const shown = numbers.flatMap((at) => lines[at] ?? []);
      const listed = numbers.map((at, n) => `${part.includes(at) ? '+' : ''}${n + 1}. ${texts[at]}`);
      const found = await askForChanges(`${quote('facts', listed)}\n${INSTRUCTION}`, reply, shown, options);
      isAnswered ||= found !== undefined;
      changes.push(...(found ?? []));
    }
    return isAnswered ? { lines: [], changes } : { rejected: 'empty' };
  },

  tokensToRead({ lines, fresh }) {
    const size = sum(fresh.map((at) => tokensOf(lines[at])));
    return Math.round(Math.min(size + knownTokens(size), sum(lines.map(tokensOf))));
  },
};

async function askForChanges(prompt: string, tokens: number, shown: readonly FoldLine[], options: SummarizeOptions) {
  const again = `${prompt} Begin every line with DROP or JOIN, and write nothing else.`;
  return (
    readChanges(await askForList(prompt, tokens, options), shown) ??
    readChanges(await askForList(again, tokens, options), shown)
  );
}

/** The sound changes in a reply, or nothing if it is no answer at all. A bad line costs only itself. */
function readChanges(reply: readonly string[], shown: readonly FoldLine[]): Change[] | undefined {
  const changes = reply.flatMap((line) => readDrop(line, shown) ?? readJoin(line, shown) ?? []);
  if (changes.length === 0) return reply.some((line) => /^\W*(?:none|no changes?)\b/i.test(line)) ? [] : undefined;
  // No stretch of story undoes nearly all that is known. A model that says so is only counting.
  const dropped = new Set(changes.flatMap(({ facts, line }) => (line ? [] : facts.slice(-1))));
  return shown.length >= 20 && dropped.size > 0.75 * shown.length ? undefined : changes;
}

/** The places in `shown` of the lines that a text names, in order. */
function placesIn(text: string, shown: readonly FoldLine[]): number[] {
  const places = (text.match(/\d+/g) ?? []).map((number) => Number(number) - 1);
  return [...new Set(places)].filter((at) => shown[at]).sort((a, b) => a - b);
}

function readDrop(text: string, shown: readonly FoldLine[]): Change[] | undefined {
  const [whole, , number] = DROP.exec(text) ?? [];
  const byAt = Number(number) - 1;
  const by = shown[byAt];
  if (!whole || !by) return undefined;
  return placesIn(whole.split(/BY/i)[0] ?? '', shown).flatMap((at) => {
    const line = shown[at];
    if (!line || at === byAt) return [];
    // An earlier line cannot put a later one out of date. It can only have said the same.
    const isRepeat = byAt < at;
    const isSound = isRepeat ? shareIn(line.statement, factText(by)) >= 0.4 : shareIn(factText(line), factText(by)) > 0;
    return isSound ? [{ facts: [...line.facts], by: [...by.facts], ...(isRepeat && { isRepeat }) }] : [];
  });
}

function readJoin(text: string, shown: readonly FoldLine[]): Change[] | undefined {
  const [, numbers = '', written = ''] = JOIN.exec(text) ?? [];
  const parsed = parseFact(written);
  if (!parsed) return undefined;
  const evidence = new Evidence(
    shown.map((line, passage) => ({ text: factText(line), passage })),
    [],
  );
  const line = factCheck(evidence)(parsed);
  if (!line) return undefined;

  const joinedText = factText(line);
  const members = placesIn(numbers, shown)
    .flatMap((at) => shown[at] ?? [])
    .filter((member) => shareIn(factText(member), joinedText) > 0);
  const latest = members.at(-1);
  const said = members.map(factText).join('\n');
  // What the latest line says is what is so now, and must not be lost.
  if (!latest || members.length < 2 || shareIn(latest.statement, joinedText) < 0.2) return undefined;
  const inMembers = new Set(termsOf(said));
  const terms = [...new Set(termsOf(joinedText))].filter((term) => !OF_CHANGE.has(term));
  const foreign = terms.filter((term) => !inMembers.has(term));
  if (foreign.length > terms.length / 2) return undefined;

  // Words taken from a line that it does not name would outlive that line's text, so it rests on that line too.
  const lenders = foreign.flatMap((term) => shown.findLast((other) => termsOf(factText(other)).includes(term)) ?? []);
  const kind = line.kind ?? members.find((each) => subjectKey(each) === subjectKey(line) && isOfSubject(each))?.kind;
  return [
    {
      facts: members.flatMap(({ facts }) => facts),
      by: [...new Set(lenders.flatMap(({ facts }) => facts))],
      line: { ...line, ...(kind && { kind }) },
    },
  ];
}

const isOfSubject = ({ kind }: Fact) => kind === 'person' || kind === 'place' || kind === 'thing';
