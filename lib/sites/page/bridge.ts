import { type Browser, browser } from 'wxt/browser';
import { serveAnyone } from '../../platform/messaging';
import type { ToPage } from '../../protocol/page';
import { pointerWords } from '../any-page/pointer-words';
import { portName, type SiteId } from '../list';
import { askForScripts, hostedSite, type Start, siteHere } from '../recognise';
import { confirm, serveControls } from '../remember/bridge';
import { liveBridge, type ToBridge, toBridge, toPage } from './channel';
import { keep, kept } from './kept';

/** A script that has outlived its extension has no id. */
const alive = () => Boolean(browser.runtime?.id);

/** Carries messages between the page script and the worker. It connects only when there is something to say. */
export async function runBridge(): Promise<void> {
  if (liveBridge.post(null)) return;
  let site: SiteId | undefined;
  let lent: SiteId | undefined;
  let port: Browser.runtime.Port | undefined;

  function disconnect(): void {
    port?.disconnect();
    port = undefined;
  }

  function connect(to: SiteId): Browser.runtime.Port {
    const opened = browser.runtime.connect({ name: portName(to) });
    opened.onMessage.addListener((message: ToPage) => toPage.post(message));
    opened.onDisconnect.addListener(() => {
      // Reading it marks it as handled.
      void browser.runtime.lastError;
      port = undefined;
      toPage.post({ type: 'asleep' });
    });
    return opened;
  }

  function carry(message: ToBridge): boolean {
    if (!site || !alive()) return false;
    if (message.type === 'kept') void kept().then((values) => toPage.post({ type: 'kept', values }));
    else if (message.type === 'keep') keep(message.key, message.value);
    else {
      port ??= connect(site);
      port.postMessage(message);
    }
    return true;
  }

  function open(next: SiteId | undefined): void {
    if (next === site && port) return;
    disconnect();
    site = next;
    toPage.post(site ? { type: 'open', site } : { type: 'close' });
  }

  liveBridge.listen(alive);
  toBridge.listen(carry);
  /** Looks again at which site this is, and connects. */
  async function wake(start: Start = {}): Promise<void> {
    lent = start.lent ?? lent;
    const here = await siteHere(lent);
    // A lent tab has had no probe, and may turn out to be an app that needs another page script.
    if (start.lent && here && here !== start.lent) await askForScripts(here);
    open(here);
    if (start.command) toPage.post({ type: 'command', name: start.command, words: pointerWords() });
  }

  serveAnyone('bridge', () => ({ wake, confirm }));
  // The browser closes the port of a page that it freezes for the Back button, and tells no one.
  window.addEventListener('pageshow', ({ persisted }) => {
    if (!persisted) return;
    disconnect();
    open(site);
  });
  open(hostedSite() ?? (await siteHere().then((here) => site ?? here)));
  serveControls(() => site === 'sillytavern' && alive());
}
