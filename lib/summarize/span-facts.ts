// The facts of one span: how they are asked for, found in a reply, and checked against the text.
import type { Completion, Engine } from '../engines/engine';
import { listIn } from './ask-for-list';
import { Evidence } from './checks/evidence';
import { factCheck } from './checks/fact';
import { FACT_KINDS, factText, parseFact, type SpanFact, STORY_SUBJECT } from './fact';
import { piecesOf, type Source, sizeOf } from './source';
import { joinLines } from './task';
import { wording } from './words';

const TOKENS_OF_STORY_A_FACT = 150;
const FACT_TOKENS = 32;
const HEADING = /^[\s#*_<[(=-]*(?:lasting |key |important )?facts[\s*_>\])=-]*(?:[:：][ \t*_]*|$)/im;
const LABELLED = new RegExp(`^[^:\\n]{1,60}[([](?:${FACT_KINDS.join('|')})[)\\]][* ]*[:：]`, 'im');

function factCount(source: Source): number {
  return Math.min(30, Math.max(4, Math.round(sizeOf({ ...source, summaries: [] }) / TOKENS_OF_STORY_A_FACT)));
}

/** The room that they need in a reply. */
export function factsTokens(source: Source, { contextTokens }: Pick<Engine, 'contextTokens'>): number {
  return Math.min(factCount(source) * FACT_TOKENS, Math.floor(contextTokens / 6));
}

export function factsRequest(source: Source): string {
  return [
    `list at most ${factCount(source)} facts from the story text that will still matter much later:`,
    'who someone is; where they live or work; who has or lost a thing, and where it is; injuries and deaths;',
    'relationships; promises, debts and plans, and whether they are settled; secrets and lies, and who knows;',
    "lasting traits, likes, fears and habits; the writer's standing out-of-character rules and retcons; time skips.",
    'Never miss what has changed, ended or proved false.',
    'Leave out mood, weather, gestures, passing business and choices not taken.',
    'One fact to a line, as "Subject (kind): fact", in at most 20 words, as things stand at the end of the text.',
    'Each must be clear alone, with names and not pronouns, and exact numbers.',
    `The subject is one person, place or thing, by its usual name, or else ${STORY_SUBJECT}.`,
    'The kind is person, place, thing, promise (if still open), secret, rule or time.',
  ].join(' ');
}

/** Parts a reply into its summary and the lines of its facts. With no facts in it, it is all summary. */
export function splitReply(reply: Completion): { summary: Completion; facts: string[] } {
  const { text, cutOff } = reply;
  const heading = HEADING.exec(text);
  const at = heading?.index ?? LABELLED.exec(text)?.index;
  if (at === undefined) return { summary: reply, facts: [] };
  const facts = listIn({ text: text.slice(at + (heading?.[0].length ?? 0)), cutOff });
  return { summary: { text: text.slice(0, at), cutOff: false }, facts };
}

/** The sound facts among these lines, each once. A bad line costs only itself. */
export function checkFacts(lines: readonly string[], source: Source, names: readonly string[]): SpanFact[] {
  // A rolling step may call people by names that only the summary before it has.
  const known = [...names, ...source.summaries.map(joinLines), STORY_SUBJECT, 'OOC Writer User'];
  const evidence = new Evidence(piecesOf({ ...source, summaries: [] }), known);
  const sound = factCheck(evidence);
  const facts = lines.flatMap((line) => {
    const parsed = parseFact(line);
    const fact = parsed && sound(parsed);
    return fact ? [{ ...fact, passages: evidence.supporting(factText(fact)).sort((a, b) => a - b) }] : [];
  });
  return [...new Map(facts.map((fact) => [wording(factText(fact)), fact])).values()].slice(0, 2 * factCount(source));
}
