import { CodedError } from '../errors';
import { type Answer, answer, type Call, failure, remote } from './rpc';

export interface RunningWorker<Service> {
  service: Service;
  /** Ends the worker. Calls that wait, and any later ones, fail with this reason. */
  end(reason: unknown): void;
}

/** Starts a packaged script that calls `serveInWorker`. */
export function startWorker<Service extends object>(script: string): RunningWorker<Service> {
  const worker = new Worker(script);
  const waiting = new Set<(answer: Answer) => void>();
  let ended: Answer | undefined;

  function end(reason: unknown) {
    ended = failure(reason);
    worker.terminate();
    for (const settle of waiting) settle(ended);
  }
  worker.onerror = (event) => end(event.message ?? new CodedError('engine.cause.notPackaged'));

  const service = remote<Service>(async (call) => {
    if (ended) return ended;
    const { promise, resolve } = Promise.withResolvers<Answer>();
    const { port1, port2 } = new MessageChannel();
    waiting.add(resolve);
    port1.onmessage = ({ data }) => resolve(data);
    worker.postMessage(call, [port2]);
    return promise.finally(() => {
      waiting.delete(resolve);
      port1.close();
    });
  });
  return { service, end };
}

export function serveInWorker(service: object | Promise<object>): void {
  self.onmessage = async ({ data, ports }: MessageEvent<Call>) => ports[0]?.postMessage(await answer(service, data));
}
