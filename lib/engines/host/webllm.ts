import { CodedError } from '../../errors';
import { type Answer, failure, remote } from '../../platform/rpc';
import type { Setup } from '../setup';
import type { Files, Session } from './session';
import type { WebllmService } from './webllm-service';

export async function loadWebllm({ id, context }: Setup, files: Files, signal: AbortSignal): Promise<Session> {
  const worker = new Worker('/webllm-worker.js');
  const waiting = new Set<(answer: Answer) => void>();
  let ended: Answer | undefined;

  function end(error: unknown) {
    ended = failure(error);
    worker.terminate();
    for (const settle of waiting) settle(ended);
  }
  const close = () => end(new CodedError('engine.cause.unloaded'));
  worker.onerror = (event) => end(event.message ?? new CodedError('engine.cause.notPackaged'));
  signal.addEventListener('abort', close);

  const service = remote<WebllmService>(async (call) => {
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

  await service.load(id, files, context);
  return {
    contextTokens: context,
    // An interruption stops whichever call is running, so they take turns here.
    async complete(request, cancelled) {
      const interrupt = () => void service.interrupt().catch(close);
      return await navigator.locks.request('erstwhile-webllm', { signal: cancelled }, () => {
        cancelled.addEventListener('abort', interrupt);
        return service.complete(request).finally(() => cancelled.removeEventListener('abort', interrupt));
      });
    },
    carryOn: (text, tokens) => service.carryOn(text, tokens),
  };
}
