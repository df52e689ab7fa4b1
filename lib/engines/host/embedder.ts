import type { EmbeddingService } from '../../embeddings/worker';
import { type RunningWorker, startWorker } from '../../platform/worker';

/** Loading again takes about a second, which a writer's typing hides. */
const IDLE_MS = 60_000;

/** The embedding model's worker, which runs from when it is needed until it has been idle for a while. */
export class Embedder {
  #worker?: RunningWorker<EmbeddingService>;
  #idle?: ReturnType<typeof setTimeout>;

  constructor(private readonly onRest: () => void) {}

  get isRunning(): boolean {
    return this.#worker !== undefined;
  }

  /** The timer also runs during a call, and so ends a worker that hangs. */
  async embed(texts: readonly string[]): Promise<number[][]> {
    this.#worker ??= startWorker<EmbeddingService>('/embedding-worker.js');
    clearTimeout(this.#idle);
    this.#idle = setTimeout(() => {
      this.#worker?.end('it was idle');
      this.#worker = undefined;
      this.onRest();
    }, IDLE_MS);
    return this.#worker.service.embed(texts);
  }
}
