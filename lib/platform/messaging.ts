import { type Browser, browser } from 'wxt/browser';
import { type Answer, answer, type Call } from './rpc';

/** All that answer the extension's messages. */
type Service = 'library' | 'model-picker' | 'engine-host' | 'sites' | 'bridge' | 'remember';

/** A content script has the extension's id too, but its page's address. */
export const isOwnPage = (sender?: Browser.runtime.MessageSender): boolean =>
  sender?.url?.startsWith(browser.runtime.getURL('/')) ?? false;

/** Answers calls with the methods of what `serviceFor` gives their sender. One that it gives nothing gets no answer. */
export function serveAnyone(
  name: Service,
  serviceFor: (sender: Browser.runtime.MessageSender) => object | Promise<object> | undefined,
): void {
  browser.runtime.onMessage.addListener((call: (Call & { to?: Service }) | undefined, sender, respond) => {
    const service = call?.to === name && serviceFor(sender);
    if (!service) return undefined;
    void answer(service, call).then(respond);
    return true;
  });
}

/** Answers the extension's own pages. Content scripts share this wire, and get nothing. */
export function serve(name: Service, service: object | Promise<object>): void {
  serveAnyone(name, (sender) => (isOwnPage(sender) ? service : undefined));
}

/** Gives nothing if nobody is there, or if they died before answering. With `tabId`, it goes to that tab's scripts. */
export function send(to: Service, call: Call, tabId?: number): Promise<Answer | undefined> {
  const message = { to, ...call };
  const sent = tabId === undefined ? browser.runtime.sendMessage(message) : browser.tabs.sendMessage(tabId, message);
  return sent.catch(() => undefined);
}

/** News for whichever of the extension's own pages are open. Only its origin can hear, and it wakes nothing. */
export function broadcast<News>(name: string) {
  return {
    announce(news: News): void {
      const channel = new BroadcastChannel(name);
      channel.postMessage(news);
      channel.close();
    },
    /** Returns how to stop. */
    listen(listener: (news: News) => void): () => void {
      const channel = new BroadcastChannel(name);
      channel.onmessage = (event: MessageEvent<News>) => listener(event.data);
      return () => channel.close();
    },
  };
}
