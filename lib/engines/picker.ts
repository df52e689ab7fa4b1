import { InputError } from '../errors';
import { catalogue, listingFor, recommend } from './catalogue';
import { gpuHolds } from './device';
import { host, hostIfAny } from './host-link';
import { filesOf, findOnHuggingFace } from './hugging-face';
import { needsOf, runningOf, trialKey, tryOut, waysToRun } from './local';
import { dropModel, modelFiles, problemOf, type StoredModel, sizeOf } from './model-files';
import { modelName, runtimeOf } from './model-id';
import { addServer, findServers, refreshServer, serverView, USUAL_SERVERS } from './saved-servers';
import { fitsCpu } from './setup';
import type { Device, LocalModel, ModelActions, ModelStatus, ModelsView } from './view';
import { announceChange } from './wire';

/** How much of a span the benchmark times. A CPU would take many minutes over a whole one. */
const BENCHMARK_SHARE = { gpu: 1, cpu: 0.08 };

/** The background's side of the model picker. */
export interface Picker extends Omit<ModelActions, 'addFile'> {
  view(): Promise<ModelsView>;
  /** A download has ended, or a file was added. */
  arrived(): Promise<void>;
  /** The host has unloaded its model. */
  rested(): Promise<void>;
}

interface Background {
  device(): Promise<Device>;
  status(): ModelStatus | undefined;
  onModelsChanged(): void;
  onRested(): void;
}

function modelViews(stored: StoredModel[], device: Device): LocalModel[] {
  const listed = catalogue(device);
  return [...new Set([...listed, ...stored].map(({ id }) => id))].map((id) => {
    const listing = listingFor(id, device);
    const model = stored.find((other) => other.id === id);
    return {
      id,
      name: listing?.name ?? modelName(id),
      runtime: runtimeOf(id),
      bytes: model ? sizeOf(model.files) : (listing?.bytes ?? 0),
      received: model?.received ?? 0,
      state: model?.state ?? 'absent',
      problem: model && problemOf(model)?.message,
      licence: listing?.licence,
    };
  });
}

/** Each tried model's best seconds a span on this GPU. */
async function gpuTimes(stored: StoredModel[], device: Device): Promise<Map<string, number>> {
  const setups = stored.flatMap((model) => waysToRun(model, device)).filter(({ on }) => on === 'gpu');
  const times = new Map<string, number>();
  for (const trial of await modelFiles.trials.bulkGet(setups.map((setup) => trialKey(setup, device)))) {
    if (!trial) continue;
    times.set(
      trial.id,
      Math.min(times.get(trial.id) ?? Infinity, 'speed' in trial ? trial.speed.secondsPerSpan : Infinity),
    );
  }
  return times;
}

async function runDownload(id: string): Promise<void> {
  await host
    .download(id)
    .catch(() => host.download(id))
    .catch(() => modelFiles.models.update(id, { state: 'paused', problem: { code: 'download.stopped', params: {} } }));
  announceChange();
}

/** Goes on with downloads that the browser's closing interrupted. */
export async function resumeDownloads(): Promise<void> {
  for (const { id, state } of await modelFiles.models.toArray()) if (state === 'downloading') void runDownload(id);
}

/** Whether a GGUF of this size has any chance here. */
const mayRun = (bytes: number, device: Device) => fitsCpu(bytes) || device.gpuRuntimes.includes('wllama');

/** Before gigabytes are fetched. The catalogue is offered for the GPU, and any other model may settle for the CPU. */
async function checkRoom(model: Pick<StoredModel, 'id' | 'files'>, device: Device): Promise<void> {
  const name = listingFor(model.id, device)?.name ?? modelName(model.id);
  const bytes = sizeOf(model.files);
  if (fitsCpu(bytes) && !catalogue(device).some(({ id }) => id === model.id)) return;
  if (!device.gpuRuntimes.includes(runtimeOf(model.id))) throw new InputError('download.tooLarge', { model: name });
  const needs = needsOf(model, device);
  if (await gpuHolds(needs)) return;
  // The guess was too high, so the next offer is a smaller one.
  device.gpuBytes = Math.min(device.gpuBytes ?? 0, needs - 1);
  throw new InputError('download.gpuFull', { model: name, gigabytes: Math.ceil(needs / 1e9) });
}

async function shelve(id: string, device: Device): Promise<void> {
  if (id.startsWith('file:')) throw new InputError('modelFile.notWhole', { name: modelName(id) });
  const files = await filesOf(id);
  const known = listingFor(id, device)?.sha256;
  if (known && files[0]?.sha256 !== known) throw new InputError('download.changed', { model: modelName(id) });
  await checkRoom({ id, files }, device);
  await modelFiles.transaction('rw', modelFiles.models, async () => {
    if (!(await modelFiles.models.get(id))?.received)
      await modelFiles.models.put({ id, files, received: 0, state: 'paused' });
  });
}

export function createPicker(background: Background): Picker {
  let benchmark: ModelsView['benchmark'];

  async function changing<T>(work: Promise<T>): Promise<T> {
    return work.finally(background.onModelsChanged);
  }

  async function download(id: string) {
    const model = await modelFiles.models.get(id);
    // Choosing a model again gives whatever failed another chance.
    await modelFiles.trials
      .where({ id })
      .and((trial) => 'problem' in trial)
      .delete();
    if (model?.state === 'ready') return;
    if (!model?.received || id.startsWith('file:')) await shelve(id, await background.device());
    await modelFiles.models.update(id, { state: 'downloading', problem: undefined });
    void runDownload(id);
  }

  async function cancel(id: string) {
    await modelFiles.models
      .where({ id })
      .and(({ state }) => state === 'downloading')
      .modify({ state: 'paused' });
    await hostIfAny.stop(id);
  }

  async function remove(id: string) {
    await dropModel(id);
    await Promise.all([hostIfAny.stop(id), hostIfAny.unload(id)]);
  }

  async function timeAll(run: NonNullable<ModelsView['benchmark']>) {
    const device = await background.device();
    for (const model of await modelFiles.models.filter(({ state }) => state === 'ready').toArray()) {
      const name = listingFor(model.id, device)?.name ?? modelName(model.id);
      const timed = new Set<string>();
      for (const setup of waysToRun(model, device)) {
        if (timed.has(setup.on)) continue;
        const trial = await tryOut(setup, BENCHMARK_SHARE[setup.on], { device, host }).catch(() => undefined);
        if (!trial) break;
        if ('speed' in trial) timed.add(setup.on);
        run.rows.push(
          'speed' in trial
            ? { name, running: runningOf(setup, trial.speed) }
            : { name, problem: trial.problem.message },
        );
        announceChange();
      }
    }
  }

  return {
    async view() {
      const [device, stored, servers] = await Promise.all([
        background.device(),
        modelFiles.models.toArray(),
        modelFiles.servers.toArray(),
      ]);
      return {
        device,
        recommended: recommend(device, await gpuTimes(stored, device)),
        models: modelViews(stored, device),
        servers: servers.map(serverView),
        status: background.status(),
        benchmark,
      };
    },
    async findOnHuggingFace(name) {
      const [files, device] = await Promise.all([findOnHuggingFace(name), background.device()]);
      const runnable = files.filter(({ bytes }) => mayRun(bytes, device));
      if (runnable.length === 0) throw new InputError('download.tooLarge', { model: files[0]?.name ?? name });
      return runnable;
    },
    download: (id) => changing(download(id)),
    cancel: (id) => changing(cancel(id)),
    remove: (id) => changing(remove(id)),
    findServers: () => changing(findServers(USUAL_SERVERS)),
    addServer: (server) => changing(addServer(server)),
    refreshServer: (url) => refreshServer(url).then(announceChange),
    removeServer: (url) => changing(modelFiles.servers.delete(url)),
    async benchmark() {
      if (benchmark && !benchmark.done) return;
      const run: typeof benchmark = { done: false, rows: [] };
      benchmark = run;
      announceChange();
      void changing(
        timeAll(run).finally(() => {
          run.done = true;
        }),
      );
    },
    arrived: async () => background.onModelsChanged(),
    rested: async () => background.onRested(),
  };
}
