import { subscribe } from 'node:diagnostics_channel';
import { isOnThisMachine } from '../../lib/engines/address';
import { type Engine, EngineError, type EngineFault } from '../../lib/engines/engine';
import { serverModelId } from '../../lib/engines/model-id';
import { serverEngine } from '../../lib/engines/server';
import type { Library } from '../../lib/library/library';
import type { Settings } from '../../lib/memory/settings';
import { descendants } from '../../lib/memory/tree';
import { detailOf } from '../../lib/scheduler/faults';
import type { FaultRecord } from '../../lib/store/records';
import type { OpenStory } from '../../lib/story-state/open-story';
import { PASS_MARK, type ReadingResult } from '../../lib/summarize/reading-test';
import type { StoreFile } from './store-file';
import { say } from './terminal';

/** Faults that may pass, and how many times in a row each is put up with. */
const TRIES: Partial<Record<EngineFault, number>> = {
  'rate-limited': 5,
  'server-error': 3,
  unreachable: 3,
  'broke-off': 3,
  swapped: 3,
  'too-long': 3,
};
const LONGEST_WAIT_MS = 60_000;
const REPORT_EVERY_MS = 2000;
const DRAFTS_STAND = 'Drafts stand in for what is not summarised.';

let calls = 0;
// Counted as they go out, since one call to an engine can be several requests.
subscribe('undici:client:sendHeaders', (message) => {
  if ((message as { request: { method: string } }).request.method === 'POST') calls++;
});

export const callsMade = () => calls;

/** The way to the server's model, or nothing if it cannot be had, in which case memory is made from drafts. */
export async function connect(
  server: Parameters<typeof serverEngine>[0],
): Promise<{ id: string; open(): Promise<Engine> } | undefined> {
  // Nothing is capped here, so all that hangs on this is whether the reading test asks several questions a call.
  const free = server.key === undefined || isOnThisMachine(server.url);
  try {
    const { model } = await serverEngine(server);
    const open = () => serverEngine({ ...server, model, free, orItsOnlyModel: !server.model });
    return { id: serverModelId(server.url, model), open };
  } catch (error) {
    if (!(error instanceof EngineError)) throw error;
    say(`${adviceOn(error.fault, error.message)} ${DRAFTS_STAND}`);
    return undefined;
  }
}

/** Lets the scheduler run until the story is summarised, or its model is barred or given up on. */
export async function summarise(library: Library, story: OpenStory, storeFile?: StoreFile): Promise<void> {
  const { scheduler } = library;
  const session = library.session(story.settings.model);
  if (!session) return;
  for (const [signal, status] of [
    ['SIGINT', 130],
    ['SIGTERM', 143],
  ] as const) {
    process.once(signal, () => void Promise.resolve(storeFile?.save()).finally(() => process.exit(status)));
  }

  let saved = { summaries: story.input.summaries, reading: session.reading };
  let reportAt = 0;
  let told: FaultRecord | undefined;
  let changed = () => {};
  library.onChange(() => changed());
  // Running the command is the writer's agreement to all the work that it takes.
  await scheduler.agree(story, Infinity);
  session.request({ again: false });
  scheduler.pause(false);

  for (;;) {
    const { fault, testing, reading } = session;
    if (story.input.summaries !== saved.summaries || reading !== saved.reading) {
      saved = { summaries: story.input.summaries, reading };
      // No call starts meanwhile, so a crash loses only the jobs that were running.
      scheduler.rest(true, { forSend: false });
      await storeFile?.saveIfDue();
      scheduler.rest(false);
    }
    if (fault && fault !== told) {
      const isLast = fault.tries >= (TRIES[fault.fault] ?? 1) || fault.retryAt - Date.now() > LONGEST_WAIT_MS;
      say(`${adviceOn(fault.fault, detailOf(fault))} ${isLast ? DRAFTS_STAND : 'Trying again.'}`);
      if (isLast) return;
      told = fault;
    }
    if (!scheduler.working && !session.requested) {
      if (session.barred && session.reading) return say(failure(session.reading.result));
      if (story.jobs().length === 0) break;
    }
    if (Date.now() >= reportAt && (testing?.asked || scheduler.progressOf(story).running > 0)) {
      reportAt = Date.now() + REPORT_EVERY_MS;
      say(testing ? `Reading test: ${testing.asked} of ${testing.total}` : progressLine(library, story));
    }
    await new Promise<void>((resolve) => {
      changed = resolve;
    });
  }

  if (story.plan.progress.total === 0) return say(nothingDue(story.settings));
  // Spans with the same text are one job.
  const rejected = new Set(descendants(story.plan.timeline).flatMap(({ key, failure }) => (failure ? key : []))).size;
  say(progressLine(library, story) + (rejected > 0 ? `; the checks rejected ${rejected}, whose drafts stand` : ''));
}

function nothingDue({ method, chapterBuffer, verbatimTurns, window }: Settings): string {
  const waiting = {
    auto: `the last ${window} tokens (window)`,
    rolling: `the last ${window} tokens (window)`,
    chapters: `the last ${chapterBuffer} chapters (chapterBuffer), and any that no break or heading has ended,`,
    layers: `the last ${verbatimTurns} turns (verbatimTurns)`,
  };
  return `Nothing is due for the model: ${waiting[method]} are not summarised.`;
}

function progressLine({ scheduler }: Library, story: OpenStory): string {
  const { done, total } = story.plan.progress;
  const seconds = scheduler.progressOf(story).pace?.secondsFor(total - done);
  return `Summarised ${done} of ${total}${seconds ? `, about ${seconds} s left` : ''}`;
}

function adviceOn(fault: EngineFault, detail: string): string {
  return fault === 'unauthorised' ? `${detail} The key is read from ERSTWHILE_API_KEY.` : detail;
}

function failure({ model, right, asked, mistake }: ReadingResult): string {
  const score = `${right} right of ${asked} asked, and the pass mark is ${PASS_MARK * 100}%`;
  const example = mistake ? ` Asked "${mistake.question}", it said "${mistake.answer}" for ${mistake.expected}.` : '';
  return `${model} failed the reading test (${score}), so it writes no summaries.${example} Choose a stronger model, or pass --set readingTest=false to use it anyway.`;
}
