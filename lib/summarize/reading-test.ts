import * as v from 'valibot';
import { type Completion, type CompletionRequest, type Engine, EngineError } from '../engines/engine';
import { countTokens } from '../story/tokens';
import { ask, askWithRoom } from './ask';
import { quote } from './quote';
import { isRight, type Question, splitAnswers } from './reading-answer';
import { READING_QUESTIONS } from './reading-questions';
import { plainWords } from './words';

export const PASS_MARK = 0.85;

const METERED_BATCH = 8;
const ANSWER_TOKENS = 32;
const WORDY_TOKENS = 160;
const NAMES = [
  ['Mara', 'Edith'],
  ['Nora', 'Alice'],
  ['Clara', 'Judith'],
  ['Irene', 'Sofia'],
  ['Helen', 'Priya'],
  ['Lucy', 'Agnes'],
  ['Tessa', 'Ruth'],
  ['Vera', 'Naomi'],
] as const;

const count = v.pipe(v.number(), v.integer(), v.minValue(0));

export const readingResultSchema = v.object({
  address: v.string(),
  model: v.string(),
  passed: v.boolean(),
  right: count,
  /** Fewer than `total` when the test stopped early. */
  asked: count,
  total: count,
  mistake: v.optional(
    v.object({ passage: v.string(), question: v.string(), expected: v.string(), answer: v.string() }),
  ),
});

export type ReadingResult = v.InferOutput<typeof readingResultSchema>;

interface ReadingOptions {
  signal?: AbortSignal;
  onProgress?: (asked: number, total: number) => void;
}

/**
 * Finds out whether a model can tell who did what. It rejects, and so leaves no result, if a request fails or if the
 * result would hang on answers that were empty or cut off.
 */
export async function runReadingTest(engine: Engine, options: ReadingOptions = {}): Promise<ReadingResult> {
  const calls = callsFor(engine.metered);
  const total = calls.flat().length;
  const mayMiss = total - Math.ceil(total * PASS_MARK);
  const missed: (Question & { answer: string })[] = [];
  const answerTo = patiently(engine, options.signal);
  let [asked, unmarked] = [0, 0];

  for (const questions of calls) {
    const { text, cutOff } = await answerTo(requestFor(questions));
    const answers = questions.length === 1 ? [text] : splitAnswers(text, questions.length);
    questions.forEach((question, index) => {
      const answer = answers[index] ?? '';
      if (isRight(answer, question)) return;
      if (!text || (cutOff && !goesRound(text))) unmarked++;
      else missed.push({ ...question, answer });
    });
    asked += questions.length;
    options.onProgress?.(asked, total);
    if (missed.length > mayMiss || unmarked > mayMiss) break;
  }

  const { address, model } = engine;
  const passed = missed.length + unmarked <= mayMiss;
  if (!passed && missed.length <= mayMiss) throw new EngineError('unmarked', 'reading.unmarked', { model });
  const result = { address, model, passed, right: asked - missed.length - unmarked, asked, total };
  // Plainly giving the wrong person shows the writer more than rambling does.
  const shown =
    missed.find(({ answer, other, expected }) => answer.includes(other) && !answer.includes(expected)) ?? missed[0];
  if (!shown) return result;
  const { passage, question, expected, answer } = shown;
  return { ...result, mistake: { passage, question, expected, answer: answer.slice(0, 200) } };
}

/**
 * Thinking does not always show, so the first reply that is empty or cut off is asked for again with room to think. A model
 * that turns out only to be wordy gets a little more room from then on, since a weak one would fill all that it is given.
 */
function patiently(engine: Engine, signal?: AbortSignal): (request: CompletionRequest) => Promise<Completion> {
  let isWordy = false;
  return async (request) => {
    const maxTokens = request.maxTokens + (isWordy ? WORDY_TOKENS : 0);
    const first = await ask(engine, { ...request, maxTokens }, signal);
    if (engine.thinks || (first.text && (isWordy || !first.cutOff))) return first;
    const second = await askWithRoom(engine, request, signal);
    if (second.text && !first.text) engine.thinks = true;
    isWordy = !engine.thinks;
    return second;
  };
}

/** More room would not help a reply that only says the same again. */
function goesRound(text: string): boolean {
  const words = plainWords(text);
  return new Set(words).size < words.length / 3;
}

/** About how many tokens the whole test uses, read and written. */
export function readingTestTokens(metered: boolean): number {
  return callsFor(metered).reduce((sum, questions) => sum + countTokens(promptOf(questions)) + 4 * questions.length, 0);
}

/** Every passage one way round, then every passage the other, so that no call holds both. */
function callsFor(metered: boolean): Question[][] {
  const size = metered ? METERED_BATCH : 1;
  return [false, true].flatMap((exchanged) => {
    const questions = READING_QUESTIONS.map(({ passage, question }, index) => {
      const [one, two] = NAMES[index % NAMES.length] ?? NAMES[0];
      const [expected, other] = exchanged ? [two, one] : [one, two];
      return { passage: passage.replaceAll('{A}', expected).replaceAll('{B}', other), question, expected, other };
    });
    return Array.from({ length: Math.ceil(questions.length / size) }, (_, n) =>
      questions.slice(n * size, (n + 1) * size),
    );
  });
}

function requestFor(questions: readonly Question[]): CompletionRequest {
  const content = promptOf(questions);
  return { messages: [{ role: 'user', content }], maxTokens: ANSWER_TOKENS * questions.length, temperature: 0 };
}

function promptOf(questions: readonly Question[]): string {
  const blocks = questions.map(({ passage, question }) => `${quote('story', passage.split('\n'))}\n${question}`);
  if (blocks.length === 1) return `${blocks[0]} Answer with the name alone.`;
  const numbered = blocks.map((block, index) => `${index + 1}.\n${block}`).join('\n\n');
  return `${numbered}\n\nAnswer each question on its own line, with its number and the name alone.`;
}
