import { type Engine, withTraits } from '../engines/engine';

/** The writer's own model may share the GPU or the server, so our calls give way while a site is generating. */
export class RightOfWay {
  #rest?: { calm: Promise<void>; end(): void };
  #nextSend = new AbortController();

  get resting(): boolean {
    return this.#rest !== undefined;
  }

  /** No call starts until `resume`. */
  rest(): void {
    let end = () => {};
    const calm = new Promise<void>((resolve) => {
      end = resolve;
    });
    this.#rest ??= { calm, end };
  }

  /** Cancels the calls that a turn could queue behind. */
  interrupt(): void {
    this.#nextSend.abort();
    this.#nextSend = new AbortController();
  }

  resume(): void {
    this.#rest?.end();
    this.#rest = undefined;
  }

  async calm(): Promise<void> {
    while (this.#rest) await this.#rest.calm;
  }

  /** A call that is interrupted is made again by itself, so a job of several calls loses only the one. */
  polite(engine: Engine): Engine {
    return withTraits(engine, {
      complete: async (request, signal) => {
        for (;;) {
          await this.calm();
          signal?.throwIfAborted();
          if (!engine.oneAtATime) return engine.complete(request, signal);
          const send = this.#nextSend.signal;
          try {
            return await engine.complete(request, AbortSignal.any(signal ? [signal, send] : [send]));
          } catch (error) {
            if (!send.aborted) throw error;
          }
        }
      },
    });
  }
}
