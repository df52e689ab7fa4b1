import browser from 'webextension-polyfill';
import type { Host } from './host/host';
import { type Answer, type Call, remote } from './rpc';
import { send } from './wire';

const PAGE = '/offscreen.html';
const GONE: Answer = { error: 'the browser closed it, perhaps for lack of memory', fault: 'device-lost' };

/** Browsers stop a background that only waits. Calling any extension API counts as work. */
export async function stayAwake<T>(work: Promise<T>): Promise<T> {
  const timer = setInterval(() => browser.runtime.getPlatformInfo(), 20_000);
  return work.finally(() => clearInterval(timer));
}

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
    justification: 'Downloads and runs the language model that summarises stories.',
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
  return (await stayAwake(send('engine-host', call))) ?? GONE;
}

/** The engine host, started when it is needed. */
export const host = remote<Host>(callHost);

/** The engine host if it is running. If not, there is nothing to stop or unload. */
export const hostIfAny = remote<Pick<Host, 'stop' | 'unload'>>(async (call) => {
  await starting;
  return (await send('engine-host', call)) ?? {};
});
