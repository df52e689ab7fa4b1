import { InputError } from '../errors';
import { catalogue, recommend } from './catalogue';
import { host, hostIfAny } from './host-link';
import { filesOf, findOnHuggingFace } from './hugging-face';
import { describe, runningOf, trialKey, tryOut } from './local';
import { dropModel, modelFiles, type StoredModel, sizeOf } from './model-files';
import { modelName, runtimeOf } from './model-id';
import { addServer, findServers, serverView, USUAL_SERVERS } from './saved-servers';
import { setupsFor } from './setup';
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
    const listing = listed.find((other) => other.id === id);
    const model = stored.find((other) => other.id === id);
    return {
      id,
      name: listing?.name ?? modelName(id),
      runtime: runtimeOf(id),
      bytes: model ? sizeOf(model.files) : (listing?.bytes ?? 0),
      received: model?.received ?? 0,
      state: model?.state ?? 'absent',
      problem: model?.problem,
      licence: listing?.licence,
      inCatalogue: listing !== undefined,
    };
  });
}

/** Each tried model's best seconds a span on this GPU. */
async function gpuTimes(stored: StoredModel[], device: Device): Promise<Map<string, number>> {
  const setups = stored.flatMap(({ id }) => setupsFor(id, device)).filter(({ on }) => on === 'gpu');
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
    .catch(() =>
      modelFiles.models.update(id, { state: 'paused', problem: 'The browser stopped the download. Resume it.' }),
    );
  announceChange();
}

/** Goes on with downloads that the browser's closing interrupted. */
export async function resumeDownloads(): Promise<void> {
  for (const { id, state } of await modelFiles.models.toArray()) if (state === 'downloading') void runDownload(id);
}

async function shelve(id: string, device: Device): Promise<void> {
  if (id.startsWith('file:')) throw new InputError(`${modelName(id)} was not copied whole. Add the file again.`);
  const files = await filesOf(id);
  const known = catalogue(device).find((listing) => listing.id === id)?.sha256;
  if (known && files[0]?.sha256 !== known) {
    throw new InputError(
      `${modelName(id)} has changed since this version of Erstwhile was made. Update the extension.`,
    );
  }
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
    for (const { id, name } of modelViews(await modelFiles.models.toArray(), device).filter(
      ({ state }) => state === 'ready',
    )) {
      const timed = new Set<string>();
      for (const setup of setupsFor(id, device)) {
        if (timed.has(describe(setup))) continue;
        const trial = await tryOut(setup, BENCHMARK_SHARE[setup.on], { device, host }).catch(() => undefined);
        if (!trial) break;
        if ('speed' in trial) timed.add(describe(setup));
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
    findOnHuggingFace,
    download: (id) => changing(download(id)),
    cancel: (id) => changing(cancel(id)),
    remove: (id) => changing(remove(id)),
    findServers: () => changing(findServers(USUAL_SERVERS)),
    addServer: (server) => changing(addServer(server)),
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
