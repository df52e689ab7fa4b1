import type { EngineFault } from './engine';
import type { ProviderId } from './providers';

export type Runtime = 'webllm' | 'wllama';

/** What this machine offers. A software adapter counts as no GPU. */
export interface Device {
  /** The adapter's own description, if there is a GPU that some engine of this build can use. */
  gpu?: string;
  /** Why there is none. */
  noGpu?: 'no-webgpu' | 'software' | 'too-limited';
  /** The engines that can use the GPU, best first. */
  gpuRuntimes: Runtime[];
  /** The GPU has half-precision shaders. */
  f16: boolean;
  threads: number;
  /** System memory in GB, which browsers round down or do not tell. */
  memory?: number;
  /** The GPU is a small one beside the processor. */
  integrated?: boolean;
  /** A guess at how much of the GPU's memory a model can have. No browser tells. */
  gpuBytes?: number;
  /** The most that one buffer on the GPU holds. */
  bufferBytes?: number;
}

export type DownloadState = 'absent' | 'downloading' | 'paused' | 'ready';

/** A model that runs in the browser: from the catalogue, from Hugging Face or from a file. */
export interface LocalModel {
  id: string;
  name: string;
  runtime: Runtime;
  /** The size of the whole download, known before it starts. */
  bytes: number;
  received: number;
  state: DownloadState;
  /** Why the download stopped, with the next step. Downloading again resumes it. */
  problem?: string;
  licence?: string;
}

/** A server that the writer set. Its key is never shown again. */
export interface SavedServer {
  url: string;
  /** The name of its preset. */
  provider?: string;
  hasKey: boolean;
  onThisMachine: boolean;
  /** As the writer set it. */
  contextTokens?: number;
  /** The writer says that it charges nothing. */
  free?: boolean;
  /** A model that runs `elsewhere` is one that a server on this machine passes on to its cloud. */
  models: { id: string; name: string; paid: boolean; elsewhere: boolean }[];
}

export interface Speed {
  /** Tokens a second. */
  reads: number;
  writes: number;
  /** For a span of 1,500 tokens in and 100 out, with as many at once as the engine takes. */
  secondsPerSpan: number;
}

/** An in-browser model as it really runs. */
export interface Running {
  id: string;
  runtime: Runtime;
  on: 'gpu' | 'cpu';
  threads: number;
  speed?: Speed;
}

/** What became of a model that was opened. */
export interface ModelStatus {
  id: string;
  /** `resting`: it works, and is unloaded until there is something to write. */
  state: 'loading' | 'ready' | 'resting' | 'failed';
  running?: Running;
  /** Why it failed, with the next step. */
  problem?: { fault: EngineFault; message: string };
  /** Why it runs on another engine or device than the first choice. */
  fellBack?: string;
}

export type BenchmarkRow = { name: string } & ({ running: Running } | { problem: string });

/** All that the model picker shows. */
export interface ModelsView {
  device: Device;
  /** The id of the catalogue model for this device. With none, say that memory already works and offer a server. */
  recommended?: string;
  /** The catalogue first, then the writer's own. */
  models: LocalModel[];
  servers: SavedServer[];
  status?: ModelStatus;
  benchmark?: { done: boolean; rows: BenchmarkRow[] };
}

/** A GGUF file on Hugging Face, before it is downloaded. */
export interface HuggingFaceFile {
  id: string;
  name: string;
  bytes: number;
}

/** What the extension's own pages can do. Each rejects with an error whose message can be shown as it is. */
export interface ModelActions {
  /** Takes `owner/repo`, `owner/repo/file.gguf`, `owner/repo:Q4_K_M` or a pasted link. The best choice comes first. */
  findOnHuggingFace(name: string): Promise<HuggingFaceFile[]>;
  /** Starts or resumes, and returns at once. The download goes on when the page closes. */
  download(id: string): Promise<void>;
  /** Keeps what has arrived. */
  cancel(id: string): Promise<void>;
  remove(id: string): Promise<void>;
  /** Copies a GGUF from the writer's disk, and gives its id. */
  addFile(file: File): Promise<string>;
  /** Looks for llama.cpp, Ollama, KoboldCpp and LM Studio at their usual ports on this machine. Call it on a click. */
  findServers(): Promise<SavedServer[]>;
  /**
   * Asks the server for its models, and saves it. Off this machine, it needs `consent` that story text may go there,
   * and must be called straight from the click, since the browser asks for permission too.
   */
  addServer(server: {
    url: string;
    key?: string;
    consent?: boolean;
    provider?: ProviderId;
    /** 0 goes back to what the server says. */
    contextTokens?: number;
    free?: boolean;
  }): Promise<SavedServer>;
  /** Asks a saved server for its models again, which also proves its key. */
  refreshServer(url: string): Promise<void>;
  removeServer(url: string): Promise<void>;
  /** Times every downloaded model on each engine and device that can run it. Rows appear in the view as they come. */
  benchmark(): Promise<void>;
}
