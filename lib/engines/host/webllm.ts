import { CodedError } from '../../errors';
import { startWorker } from '../../platform/worker';
import type { Setup } from '../setup';
import type { Files, Session } from './session';
import type { WebllmService } from './webllm-service';

export async function loadWebllm({ id, context }: Setup, files: Files, signal: AbortSignal): Promise<Session> {
  const { service, end } = startWorker<WebllmService>('/webllm-worker.js');
  const close = () => end(new CodedError('engine.cause.unloaded'));
  signal.addEventListener('abort', close);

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
