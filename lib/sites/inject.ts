/**
 * How our scripts get into a page.
 *
 * A hosted site has the page script and the bridge from the manifest, before its own scripts run. A local or allowed
 * page has only the probe, which is tiny, and asks for the other two if it finds a writing app there.
 */
import { type Browser, browser } from 'wxt/browser';
import { newLock } from '../platform/lock';
import { send, serveAnyone } from '../platform/messaging';
import { allowedSites, patternOf, type Starting } from './allow';
import { LOCAL_HOSTS, namedHosts, SITE_IDS, SITES, type SiteId } from './list';
import { BRIDGE, PROBE, pageScriptName } from './manifest';
import type { Start } from './recognise';

/** A tab can close or move on at any moment, and most have no script of ours. */
const ignore = () => undefined;

/** Makes a page that lost its port when the worker slept connect again. */
export async function wakePage(tabId: number, start: Start = {}): Promise<void> {
  await send('bridge', { method: 'wake', args: [start] }, tabId);
}

/** Call once, as the worker starts. */
export function serveSites(): void {
  const lock = newLock();
  const apply = () => void lock(() => applyChoices().then(startAllowedTab)).catch(console.error);

  serveAnyone('sites', ({ tab, frameId = 0 }) => ({
    inject: (site: SiteId) => SITE_IDS.includes(site) && tab?.id !== undefined && inject(site, tab.id, frameId),
  }));
  browser.storage.onChanged.addListener(({ sites, starting }) => {
    if (sites || starting?.newValue) apply();
  });
  browser.permissions.onAdded.addListener(apply);
  browser.permissions.onRemoved.addListener(async ({ origins = [] }) => {
    // Taken away in the browser's own settings, so the choice goes too, and its pages stop.
    if (origins.length > 0) await browser.storage.local.set({ sites: await allowedSites() });
  });
  // Session storage is empty after an install, an update, or being switched off and on: tabs may be open without us.
  void browser.storage.session.get('sitesServed').then(async ({ sitesServed }) => {
    if (sitesServed) return;
    await browser.storage.session.set({ sitesServed: true });
    apply();
  });
}

async function inject(site: SiteId, tabId: number, frameId: number): Promise<void> {
  const target = { tabId, frameIds: [frameId] };
  const page = `/${pageScriptName(site)}.js` as const;
  await browser.scripting.executeScript({ target, files: [page], world: 'MAIN', injectImmediately: true });
  await browser.scripting.executeScript({ target, files: [BRIDGE], injectImmediately: true });
}

async function startAllowedTab(): Promise<void> {
  const { starting } = await browser.storage.session.get<{ starting?: Starting }>('starting');
  const site = starting && (starting.start.lent ?? (await allowedSites())[starting.origin]);
  if (!site) return;
  await browser.storage.session.remove('starting');
  await inject(site, starting.tabId, 0);
  await wakePage(starting.tabId, starting.start);
}

/** A pattern for this origin and no other port of its host, where the browser has such a thing. */
function exactPattern(origin: string): string[] {
  const { protocol, hostname, port } = new URL(origin);
  if (import.meta.env.FIREFOX) return port ? [] : [patternOf(origin)];
  return [`${protocol}//${hostname}:${port || (protocol === 'https:' ? 443 : 80)}/*`];
}

/** Brings future pages and open ones into line with the sites that are allowed now. */
async function applyChoices(): Promise<void> {
  const allowed = Object.entries(await allowedSites());
  const matches = [...new Set(allowed.map(([origin]) => patternOf(origin)))].filter(
    (one) => !LOCAL_HOSTS.includes(one),
  );
  // A page's API client may take its own copy of `fetch` as it loads, so where we watch its calls we have to come first.
  const early = SITE_IDS.filter((id) => id === 'chat-page' || SITES[id].optionalHosts).map(
    (id): Browser.scripting.RegisteredContentScript => ({
      id,
      matches: allowed.flatMap(([origin, site]) => (site === id ? exactPattern(origin) : [])),
      js: [`/${pageScriptName(id)}.js`],
      runAt: 'document_start',
      world: 'MAIN',
    }),
  );
  const scripts: typeof early = [{ id: 'probe', matches, js: [PROBE], runAt: 'document_end' }, ...early];
  await browser.scripting.unregisterContentScripts();
  for (const script of scripts) {
    if (script.matches?.length) await browser.scripting.registerContentScripts([script]).catch(console.error);
  }
  for (const { id } of await browser.tabs.query({})) {
    if (id !== undefined) void wakePage(id);
  }
  for (const { id } of await browser.tabs.query({ url: [...LOCAL_HOSTS, ...namedHosts(), ...matches] })) {
    if (id === undefined) continue;
    void browser.scripting.executeScript({ target: { tabId: id, allFrames: true }, files: [PROBE] }).catch(ignore);
  }
}
