import { type Engine, EngineError } from '../engines/engine';
import { toldText } from '../story/markup';
import { countTokens } from '../story/tokens';
import { ask } from './ask';
import { type Checked, check, type Verdict } from './checks/check';
import { Evidence } from './checks/evidence';
import { pickAgain, thin } from './draft';
import { cutIntoParts } from './parts';
import { portionFor, replyRoom, textRoom } from './portion';
import {
  type Brief,
  type CastName,
  castFor,
  instructionFor,
  promptFor,
  promptText,
  type WritingSettings,
} from './prompts';
import { isBlank, piecesOf, type Source, sizeOf } from './source';
import { joinLines, type Outcome, type Task } from './task';

export interface SummarizeOptions {
  engine: Engine;
  settings: WritingSettings;
  cast: readonly CastName[];
  signal?: AbortSignal;
}

/** A summary may pass its size by this much before sentences are taken out of it. */
const LEEWAY = 1.1;
const SMALLEST_PART = 100;

/** Has the model write one summary, and checks it. That is one call, or two if the first is rejected. */
export async function summarize(task: Task, options: SummarizeOptions): Promise<Outcome> {
  const own = task.kind === 'merge' ? task.prompt?.trim() : undefined;
  return write(thinned(sourceOf(task), task.tokens, portionFor(options.engine).share), task.tokens, options, own);
}

function sourceOf(task: Task): Source {
  if (task.kind === 'merge') return { summaries: task.summaries.filter((lines) => lines.length > 0), passages: [] };
  const [previous, offset] = task.kind === 'roll' ? [task.previous, task.offset] : [[], 0];
  return {
    summaries: previous.length > 0 ? [previous] : [],
    passages: task.passages.map((passage, index) => ({ ...passage, text: toldText(passage), passage: offset + index })),
  };
}

async function write(source: Source, wanted: number, options: SummarizeOptions, own?: string): Promise<Verdict> {
  const { engine, settings, cast } = options;
  if (isBlank(source)) return { rejected: 'empty' };
  const tokens = Math.min(wanted, Math.floor(engine.contextTokens / 5));
  const instruction = own || instructionFor(source, settings);
  const partsOf = (most: number) =>
    cutIntoParts(source, Math.max(most, SMALLEST_PART)).filter((part) => !isBlank(part));

  const room = textRoom(engine, tokens, countTokens(instruction) + (settings.editingPass ? tokens : 0));
  const size = sizeOf(source);
  let parts = size > room ? partsOf(room) : [];
  if (parts.length < 2) {
    try {
      return await writeWhole({ source, instruction, tokens, settings, names: castFor(source, cast) }, options);
    } catch (error) {
      if (error instanceof EngineError && error.fault === 'too-long') parts = partsOf(size * 0.6);
      if (parts.length < 2) throw error;
    }
  }

  const unedited = { ...options, settings: { ...settings, editingPass: false } };
  const written: Checked[] = [];
  for (const part of parts) {
    // Parts must shrink, or merging them would never end.
    const half = Math.max(SMALLEST_PART / 4, Math.ceil(sizeOf(part) / 2));
    const verdict = await write(part, Math.min(tokens, half), unedited, own);
    if ('rejected' in verdict) return verdict;
    written.push(verdict);
  }
  const merged = await write({ summaries: written.map(({ lines }) => lines), passages: [] }, tokens, options, own);
  const turningPoint = written.findLast((part) => part.turningPoint)?.turningPoint;
  return 'rejected' in merged || !turningPoint ? merged : { ...merged, turningPoint };
}

async function writeWhole(brief: Brief, options: SummarizeOptions): Promise<Verdict> {
  const { settings } = brief;
  const names = [settings.protagonist, ...brief.names.map(({ name }) => name)];
  const evidence = new Evidence(piecesOf(brief.source), names);

  const first = await attempt(brief, evidence, options);
  const verdict = 'rejected' in first ? await attempt({ ...brief, after: first.rejected }, evidence, options) : first;
  if ('rejected' in verdict || !settings.editingPass) return verdict;

  const instruction = promptText('editingPrompt', settings);
  const edited = await attempt({ ...brief, instruction, editing: verdict.lines }, evidence, options);
  return 'rejected' in edited ? verdict : edited;
}

async function attempt(brief: Brief, evidence: Evidence, { engine, signal }: SummarizeOptions): Promise<Verdict> {
  const { settings, tokens, after } = brief;
  const content = promptFor(brief);
  const reply = await ask(
    engine,
    {
      messages: [{ role: 'user', content }],
      maxTokens: replyRoom(tokens),
      temperature: settings.temperature,
      repetitionPenalty: Math.max(settings.repetitionPenalty, after === 'loop' ? 1.15 : 1),
    },
    signal,
  );
  const instruction = content.split(/<\/(?:story|summary)>/).at(-1) ?? '';
  const verdict = check(reply, evidence, { instruction, thirdPerson: settings.narration === 'third' });
  if ('rejected' in verdict) return verdict;

  const most = Math.floor(tokens * LEEWAY);
  const lines = countTokens(joinLines(verdict.lines)) > most ? pickAgain(verdict.lines, most) : verdict.lines;
  if (lines.length === 0) return { rejected: 'empty' };
  return brief.source.summaries.length === 0 ? { ...verdict, lines } : { lines };
}

/** A text only a few times as long as its summary has little to spare. */
function thinned(source: Source, tokens: number, wanted: number): Source {
  if (wanted >= 1) return source;
  const share = Math.max(wanted, (3 * tokens) / sizeOf({ ...source, summaries: [] }));
  if (share >= 1) return source;
  const kept = thin(source.passages, share);
  const passages = source.passages.map((passage, index) => ({ ...passage, text: kept[index]?.text ?? '' }));
  return { ...source, passages: passages.filter(({ text }) => text) };
}
