import { splitSentences } from '../../story/sentences';
import { countTokens } from '../../story/tokens';
import { askForList } from '../ask-for-list';
import { Evidence } from '../checks/evidence';
import { factCheck } from '../checks/fact';
import { FACT_KINDS, type Fact, factText, labelled, STORY_SUBJECT, subjectKey } from '../fact';
import { languageOf } from '../language';
import { evenGroups } from '../parts';
import { textRoom } from '../portion';
import { quote } from '../quote';
import type { Phrase } from '../task';
import { plainWords, wording } from '../words';
import type { JobKind, SummarizeOptions } from './kind';

interface DigestLine extends Fact {
  id: string;
}

interface DigestTask {
  kind: 'digest';
  /** Oldest first. */
  lines: readonly DigestLine[];
  tokens: number;
  /** These are all of the story's facts, so the plot can be told from them. */
  isWhole: boolean;
}

const INSTRUCTION_TOKENS = 120;
/** Models overshoot, and a reply that is cut off loses whole subjects, where trimming loses only small details. */
const LEEWAY = 1.3;
const ROW = /^([^:：()]{1,60}?)\s*(?:\(([^()]{1,120})\))?\s*[:：]\s*(\S.*)$/u;
/** What a model may head a row with, though no fact has the word. */
const HEADINGS = [STORY_SUBJECT, 'Plot Rules Writer OOC Promises Secrets Time Places Things Others Misc'];

const tokensOf = (line: Fact) => countTokens(labelled(line)) + 1;
const sizeOf = (lines: readonly Fact[]) => lines.reduce((sum, line) => sum + tokensOf(line), 0);

/** Packs ledger lines into clipped phrases, by subject. */
export const digest: JobKind<DigestTask> = {
  async run({ lines, tokens, isWhole }, options) {
    const size = sizeOf(lines);
    // Each token that is read brings its share of the reply with it.
    const most = textRoom(options.engine, 0, INSTRUCTION_TOKENS) / (1 + (LEEWAY * tokens) / size);
    const parts = evenGroups(bySubject(lines), Math.max(100, most), tokensOf).map((part) => new Set(part));
    const phrases: Phrase[] = [];
    for (const part of parts) {
      const shown = lines.filter((line) => part.has(line));
      const task = { lines: shown, tokens: (tokens * sizeOf(shown)) / size, isWhole: isWhole && parts.length === 1 };
      const written =
        (await attempt(task, options)) ?? (await attempt(task, options, ' Use the exact form asked for.'));
      if (!written) return { rejected: 'unrelated' };
      phrases.push(...written);
    }
    return { lines: [], phrases };
  },
  tokensToRead: ({ lines }) => sizeOf(lines),
};

function bySubject(lines: readonly DigestLine[]): DigestLine[] {
  const keyed = lines.map((line) => ({ line, key: subjectKey(line) }));
  return keyed.sort((a, b) => Number(a.key > b.key) - Number(a.key < b.key)).map(({ line }) => line);
}

function promptFor({ lines, tokens, isWhole }: Omit<DigestTask, 'kind'>): string {
  const text = lines.map(factText).join('\n');
  const { name, script } = languageOf(text);
  const length = Math.max(10, 10 * Math.round((0.09 * tokens * plainWords(text).length) / countTokens(text)));
  const rules = [
    'The facts above are from one story, oldest first; where two disagree, the later holds.',
    `Pack them into a digest of how things stand now, of about ${length} ${script === 'Han' ? 'characters' : 'words'} in ${name ?? 'their own language'}, for a writer who will continue the story knowing nothing else.`,
    isWhole &&
      `Open with one line, "${STORY_SUBJECT}:", of two or three short sentences on the main turns of the plot.`,
    'Give one line for each person, place or thing, as "Name: phrase; phrase; phrase", in clipped phrases that are each clear alone, packing in as many facts as fit and saying each once.',
    'In each line put first what has changed and what is so now, deaths, open promises and plans, secrets and who knows them; then small lasting details, with their exact names and numbers.',
    lines.some(({ kind }) => kind === 'rule') && 'Keep every standing rule of the writer\'s, on a line "Rules:".',
    'Add nothing. Give only the digest.',
  ];
  return `${quote('facts', lines.map(labelled))}\n${rules.filter(Boolean).join(' ')}`;
}

/** The sound phrases of one reply, or nothing if too little of it is sound to stand for the lines. */
async function attempt(task: Omit<DigestTask, 'kind'>, options: SummarizeOptions, reminder = '') {
  const { lines, tokens } = task;
  const reply = await askForList(promptFor(task) + reminder, Math.ceil(tokens * LEEWAY), options);
  const evidence = new Evidence(
    lines.map((line, passage) => ({ text: factText(line), passage })),
    HEADINGS,
  );
  const sound = factCheck(evidence);
  const written = reply.flatMap(phrasesIn);
  const kept = written.flatMap((phrase): Phrase[] => {
    const fact = sound(phrase);
    if (!fact) return [];
    const told = evidence.supporting(fact.subject === STORY_SUBJECT ? fact.statement : factText(fact));
    return [{ subject: fact.subject, statement: fact.statement, lines: told.flatMap((at) => lines[at]?.id ?? []) }];
  });
  const phrases = [...new Map(kept.map((phrase) => [wording(factText(phrase)), phrase])).values()];
  const size = countTokens(phrases.map(({ statement }) => statement).join('; '));
  return phrases.length >= written.length / 2 && size >= Math.min(tokens, sizeOf(lines)) / 5 ? phrases : undefined;
}

function phrasesIn(row: string): Fact[] {
  const [, subject, aside = '', rest = ''] = ROW.exec(row) ?? [];
  if (!subject) return [];
  // A semicolon within brackets parts nothing.
  const phrases = rest.split(/[;；](?![^()]*\))/).flatMap((stretch) => splitSentences(stretch));
  // In "Mara (innkeeper): ..." the brackets hold a fact too, unless they only repeat a label.
  const isLabel = FACT_KINDS.some((kind) => kind === aside);
  return [isLabel ? '' : aside, ...phrases]
    .map((phrase) => ({ subject, statement: phrase.trim().replace(/[.。]$/, '') }))
    .filter(({ statement }) => plainWords(statement).length > 0);
}
