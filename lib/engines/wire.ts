import browser from 'webextension-polyfill';
import { type Answer, answer, type Call } from './rpc';

type Service = 'model-picker' | 'engine-host';

/** Answers the extension's own pages. Content scripts share this wire, and get nothing. */
export function serve(place: Service, service: object): void {
  browser.runtime.onMessage.addListener((message: unknown, sender: browser.Runtime.MessageSender) => {
    const call = message as (Call & { to?: Service }) | undefined;
    if (call?.to !== place || !sender.url?.startsWith(browser.runtime.getURL(''))) return undefined;
    return answer(service, call);
  });
}

/** Gives nothing if nobody is there, or if they died before answering. */
export async function send(to: Service, call: Call): Promise<Answer | undefined> {
  return browser.runtime.sendMessage<unknown, Answer | undefined>({ to, ...call }).catch(() => undefined);
}

const CHANNEL = 'erstwhile-models';

/** Tells open pages to fetch the view again. It wakes nothing that sleeps. */
export function announceChange(): void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.postMessage(null);
  channel.close();
}

export function onAnnouncement(listener: () => void): () => void {
  const channel = new BroadcastChannel(CHANNEL);
  channel.onmessage = listener;
  return () => channel.close();
}
