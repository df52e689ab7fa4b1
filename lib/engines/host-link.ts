import type { Embed } from '../embeddings/vector';
import { keepAliveFor, lingering } from '../platform/keep-alive';
import { send } from '../platform/messaging';
import { type Answer, type Call, failure, remote } from '../platform/rpc';
import { EngineError } from './engine';
import type { Host } from './host/host';

const PAGE = '/offscreen.html';

/** A service worker cannot start workers, so Chrome needs an offscreen document. Firefox's background can hold a frame. */
async function createPage(): Promise<void> {
  if (import.meta.env.FIREFOX) {
    const frame = Object.assign(document.createElement('iframe'), { src: PAGE });
    await new Promise((resolve) => {
      frame.onload = resolve;
      document.body.replaceChildren(frame);
    });
    return;
  }
  // One that crashed or is closing still counts as open.
  await chrome.offscreen.closeDocument().catch(() => {});
  await chrome.offscreen.createDocument({
    url: PAGE,
    reasons: ['WORKERS'],
    justification: 'Downloads and runs the models that summarise and search stories.',
  });
}

let starting: Promise<void> | undefined;

async function callHost(call: Call): Promise<Answer> {
  starting ??= send('engine-host', { method: 'ping', args: [] })
    .then((alive) => (alive ? undefined : createPage()))
    .finally(() => {
      starting = undefined;
    });
  await starting;
  return (
    (await keepAliveFor(send('engine-host', call))) ?? failure(new EngineError('device-lost', 'extension.hostClosed'))
  );
}

/** The engine host, started when it is needed. */
export const host = remote<Host>(callHost, { EngineError });

/** The meaning of a typed turn is lost when the background sleeps, and a writer may read it over before sending. */
const awaitSend = lingering(120_000);

export const embedInHost: Embed = async (texts) => {
  awaitSend();
  return (await host.embed(texts)).map((list) => Int8Array.from(list));
};

/** The engine host if it is running. If not, there is nothing to stop or unload. */
export const hostIfAny = remote<Pick<Host, 'stop' | 'unload'>>(async (call) => {
  await starting;
  return (await send('engine-host', call)) ?? {};
});
