import { EngineError } from '../engines/engine';
import { countTokens } from '../story/tokens';
import { ask } from './ask';
import { check, type Verdict } from './checks/check';
import { Evidence } from './checks/evidence';
import { pickAgain, thin } from './draft';
import type { SummarizeOptions } from './jobs/kind';
import { cutIntoParts } from './parts';
import { portionFor, replyRoom, textRoom } from './portion';
import { type Brief, castFor, instructionFor, promptFor, promptText } from './prompts';
import { isBlank, piecesOf, type Source, sizeOf } from './source';
import { checkFacts, factsRequest, factsTokens, splitReply } from './span-facts';
import { joinLines, type Written } from './task';

interface Order {
  tokens: number;
  /** The writer's own instruction, in place of the usual one. */
  prompt?: string;
  /** The facts of the story text are asked for too. */
  facts?: boolean;
}

/** A summary may pass its size by this much before sentences are taken out of it. */
const LEEWAY = 1.1;
const SMALLEST_PART = 100;

/** Has the model write one summary, and checks it. That is one call, or two if the first is rejected. */
export function writeSummary(source: Source, order: Order, options: SummarizeOptions): Promise<Verdict> {
  return write(thinned(source, order.tokens, portionFor(options.engine).share), order, options);
}

async function write(source: Source, order: Order, options: SummarizeOptions): Promise<Verdict> {
  const { engine, settings, cast } = options;
  if (isBlank(source)) return { rejected: 'empty' };
  const tokens = Math.min(order.tokens, Math.floor(engine.contextTokens / 5));
  const instruction = order.prompt || instructionFor(source, settings);
  const facts = Boolean(order.facts) && source.passages.length > 0;
  const partsOf = (most: number) =>
    cutIntoParts(source, Math.max(most, SMALLEST_PART)).filter((part) => !isBlank(part));

  const beside = countTokens(instruction + (facts ? factsRequest(source) : '')) + (settings.editingPass ? tokens : 0);
  const room = textRoom(engine, tokens + (facts ? factsTokens(source, engine) : 0), beside);
  const size = sizeOf(source);
  let parts = size > room ? partsOf(room) : [];
  if (parts.length < 2) {
    try {
      return await writeWhole({ source, instruction, tokens, facts, settings, names: castFor(source, cast) }, options);
    } catch (error) {
      if (error instanceof EngineError && error.fault === 'too-long') parts = partsOf(size * 0.6);
      if (parts.length < 2) throw error;
    }
  }

  const unedited = { ...options, settings: { ...settings, editingPass: false } };
  const written: Written[] = [];
  for (const part of parts) {
    // Parts must shrink, or merging them would never end.
    const half = Math.max(SMALLEST_PART / 4, Math.ceil(sizeOf(part) / 2));
    const verdict = await write(part, { ...order, tokens: Math.min(tokens, half) }, unedited);
    if ('rejected' in verdict) return verdict;
    written.push(verdict);
  }
  const merged = await write({ summaries: written.map(({ lines }) => lines), passages: [] }, order, options);
  if ('rejected' in merged) return merged;
  const turningPoint = written.findLast((part) => part.turningPoint)?.turningPoint;
  const found = written.flatMap((part) => part.facts ?? []);
  return { ...merged, ...(turningPoint && { turningPoint }), ...(facts && { facts: found }) };
}

async function writeWhole(brief: Brief, options: SummarizeOptions): Promise<Verdict> {
  const { settings } = brief;
  const evidence = new Evidence(piecesOf(brief.source), namesIn(brief));

  const first = await attempt(brief, evidence, options);
  const verdict = 'rejected' in first ? await attempt({ ...brief, after: first.rejected }, evidence, options) : first;
  if ('rejected' in verdict || !settings.editingPass) return verdict;

  const instruction = promptText('editingPrompt', settings);
  const edited = await attempt({ ...brief, instruction, facts: false, editing: verdict.lines }, evidence, options);
  return 'rejected' in edited ? verdict : { ...edited, ...(verdict.facts && { facts: verdict.facts }) };
}

const namesIn = ({ settings, names }: Brief) => [settings.protagonist, ...names.map(({ name }) => name)];

async function attempt(brief: Brief, evidence: Evidence, { engine, signal }: SummarizeOptions): Promise<Verdict> {
  const { source, settings, tokens, after } = brief;
  const content = promptFor(brief);
  const reply = await ask(
    engine,
    {
      messages: [{ role: 'user', content }],
      maxTokens: replyRoom(tokens + (brief.facts ? factsTokens(source, engine) : 0)),
      temperature: settings.temperature,
      repetitionPenalty: Math.max(settings.repetitionPenalty, after === 'loop' ? 1.15 : 1),
    },
    signal,
  );
  const instruction = content.split(/<\/(?:story|summary)>/).at(-1) ?? '';
  const { summary, facts } = brief.facts ? splitReply(reply) : { summary: reply, facts: undefined };
  const verdict = check(summary, evidence, { instruction, thirdPerson: settings.narration === 'third' });
  if ('rejected' in verdict) return verdict;

  const most = Math.floor(tokens * LEEWAY);
  const lines = countTokens(joinLines(verdict.lines)) > most ? pickAgain(verdict.lines, most) : verdict.lines;
  if (lines.length === 0) return { rejected: 'empty' };
  const written = source.summaries.length === 0 ? { ...verdict, lines } : { lines };
  return facts ? { ...written, facts: checkFacts(facts, source, namesIn(brief)) } : written;
}

/** A text only a few times as long as its summary has little to spare. */
function thinned(source: Source, tokens: number, wanted: number): Source {
  if (wanted >= 1) return source;
  const share = Math.max(wanted, (3 * tokens) / sizeOf({ ...source, summaries: [] }));
  if (share >= 1) return source;
  const kept = thin(source.passages, share);
  const passages = source.passages.map((passage, index) => ({ ...passage, text: kept[index]?.text ?? '' }));
  return { ...source, passages: passages.filter(({ text, asides }) => text || asides) };
}
