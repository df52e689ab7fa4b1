import { CodedError } from '../errors';
import { newLock } from '../platform/lock';
import { listingFor, siblingsOf } from './catalogue';
import { type Completion, type CompletionRequest, type Engine, EngineError } from './engine';
import type { Host } from './host/host';
import { type Fitness, modelFiles, problemOf, type StoredModel, sizeOf, type Trial } from './model-files';
import { modelName, runtimeOf } from './model-id';
import { keyOf, memoryNeeded, type Setup, setupsFor, TIMED_SHARE } from './setup';
import type { Device, ModelStatus, Running } from './view';

/** Drivers recover and memory comes free, so a failure is not held against a setup for ever. */
const RETRY_AFTER_MS = 60 * 60_000;

export interface Surroundings {
  device: Device;
  host: Pick<Host, 'examine' | 'complete' | 'stop'>;
  report(status: ModelStatus): void;
  /** Another engine has taken over, so whoever holds an `Engine` should open the model again. */
  onTakeover(): void;
}

interface Choice extends Fitness {
  setup: Setup;
  fellBack?: string;
}

export const runningOf = ({ id, on, threads }: Setup, speed: Fitness['speed']): Running => ({
  id,
  runtime: runtimeOf(id),
  on,
  threads,
  speed,
});

const namesOf = ({ id, on }: Setup) => ({
  runtime: runtimeOf(id) === 'webllm' ? 'WebLLM' : 'wllama',
  device: on.toUpperCase(),
});

/** The least memory that a model runs in. */
export const needsOf = ({ id, files }: Pick<StoredModel, 'id' | 'files'>, device: Device): number =>
  listingFor(id, device)?.needs ?? memoryNeeded(sizeOf(files));

export const waysToRun = (model: StoredModel, device: Device): Setup[] =>
  setupsFor(model.id, needsOf(model, device), device);

/** A trial on another GPU says nothing of this one. */
export const trialKey = (setup: Setup, device: Device): string => `${keyOf(setup)} ${device.gpu ?? ''}`;

function problemIn(setup: Setup, { fault, message }: EngineError) {
  const cause = message.slice(0, 160).replace(/[.\s]+$/, '');
  return { fault, message: new CodedError('engine.failed', { ...namesOf(setup), cause }).message };
}

async function record(setup: Setup, device: Device, outcome: Fitness | EngineError): Promise<Trial> {
  const trial: Trial = {
    key: trialKey(setup, device),
    id: setup.id,
    at: Date.now(),
    ...(outcome instanceof EngineError ? { problem: problemIn(setup, outcome) } : outcome),
  };
  await modelFiles.trials.put(trial);
  return trial;
}

const isBreakdown = (error: unknown): error is EngineError =>
  error instanceof EngineError && (error.fault === 'device-lost' || error.fault === 'self-check');

/** Runs a setup's self-check and timing, and keeps the result. */
export async function tryOut(setup: Setup, share: number, { device, host }: Pick<Surroundings, 'device' | 'host'>) {
  const examine = () => host.examine(setup, share);
  const outcome = await examine()
    .catch((error: unknown) =>
      isBreakdown(error) && error.fault === 'device-lost' ? examine() : Promise.reject(error),
    )
    .catch((error: unknown) => (isBreakdown(error) ? error : Promise.reject(error)));
  return record(setup, device, outcome);
}

/** Every way to run this model or a downloaded sibling: GPUs first, and among timed engines the faster. */
async function candidates(id: string, device: Device): Promise<{ setup: Setup; trial?: Trial }[]> {
  const models = await modelFiles.models.bulkGet([id, ...siblingsOf(id, device)]);
  const [chosen] = models;
  if (chosen?.state !== 'ready') {
    const { code, params } = (chosen && problemOf(chosen)) ?? {};
    const step = chosen?.state === 'downloading' ? 'engine.downloading' : 'engine.notDownloaded';
    throw new EngineError('not-downloaded', code ?? step, params ?? { model: modelName(id) });
  }
  const setups = models.flatMap((model) => (model?.state === 'ready' ? waysToRun(model, device) : []));
  const trials = await modelFiles.trials.bulkGet(setups.map((setup) => trialKey(setup, device)));
  const seconds = (trial?: Trial) => (trial && 'speed' in trial ? trial.speed.secondsPerSpan : Number.NaN);
  return setups
    .map((setup, index) => ({ setup, trial: trials[index] }))
    .sort((a, b) => b.setup.on.localeCompare(a.setup.on) || seconds(a.trial) - seconds(b.trial) || 0);
}

const choosing = newLock();

/** One at a time, so that a model which is opened twice is still examined once. */
const choose = (id: string, around: Surroundings): Promise<Choice> => choosing(() => firstThatWorks(id, around));

async function firstThatWorks(id: string, around: Surroundings): Promise<Choice> {
  let first: { fault: EngineError['fault']; message: string } | undefined;
  for (const { setup, trial: known } of await candidates(id, around.device)) {
    const current = known && ('speed' in known || Date.now() - known.at < RETRY_AFTER_MS);
    if (!current) around.report({ id, state: 'loading' });
    const trial = current ? known : await tryOut(setup, TIMED_SHARE[setup.on], around);
    if ('speed' in trial) {
      const tookOver = first && new CodedError('engine.tookOver', { failure: first.message, ...namesOf(setup) });
      return { ...trial, setup, fellBack: tookOver?.message };
    }
    first ??= trial.problem;
  }
  if (!first) throw new EngineError('self-check', 'engine.noWay', { model: modelName(id) });
  throw new EngineError(first.fault, 'engine.gaveUp', { failure: first.message });
}

/** A model in the browser. Once it has been timed on this device, opening it loads nothing. */
export async function openLocal(id: string, around: Surroundings): Promise<Engine> {
  const { host, device } = around;
  let choice = await choose(id, around);
  let takeover: Promise<void> | undefined;
  const opened = choice.setup.id;
  const report = (state: ModelStatus['state']) =>
    around.report({ id, state, running: runningOf(choice.setup, choice.speed), fellBack: choice.fellBack });
  report('resting');

  /** The host can stop only between batches, but the caller need not wait for that. */
  function call(setup: Setup, request: CompletionRequest, signal?: AbortSignal) {
    return new Promise<Completion>((resolve, reject) => {
      signal?.throwIfAborted();
      const name = crypto.randomUUID();
      const stop = () => {
        reject(signal?.reason);
        void host.stop(name);
      };
      signal?.addEventListener('abort', stop);
      void host
        .complete(setup, request, name)
        .then(resolve, reject)
        .finally(() => signal?.removeEventListener('abort', stop));
    });
  }

  async function replace(broken: Setup, error: EngineError) {
    await record(broken, device, error);
    choice = await choose(id, around);
    report('resting');
    around.onTakeover();
  }

  async function complete(request: CompletionRequest, signal?: AbortSignal) {
    const { setup } = choice;
    // Another form of the model has not taken the reading test that this engine's name stands for.
    if (setup.id !== opened) throw new EngineError('device-lost', 'engine.replaced');
    report('ready');
    try {
      // A device that is lost once, as when a laptop sleeps, usually comes back.
      return await call(setup, request, signal).catch((error: unknown) =>
        isBreakdown(error) ? call(setup, request, signal) : Promise.reject(error),
      );
    } catch (error) {
      if (!isBreakdown(error)) throw error;
      if (choice.setup === setup) {
        takeover ??= replace(setup, error).finally(() => {
          takeover = undefined;
        });
      }
      await takeover;
      return complete(request, signal);
    }
  }

  return {
    address: opened,
    model: modelName(opened),
    metered: false,
    get contextTokens() {
      return choice.contextTokens;
    },
    get parallel() {
      return choice.setup.slots;
    },
    get speed() {
      return choice.speed;
    },
    complete,
  };
}
