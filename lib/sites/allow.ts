import { browser } from 'wxt/browser';
import { LOCAL_HOSTS, namedHosts, type SiteId } from './list';
import { type Choices, choices, covers } from './recognise';

/** Permission is for a host on any port, since Firefox knows no other kind. The writer's choice is for one origin. */
export function patternOf(address: string): string {
  const { protocol, hostname } = new URL(address);
  return `${protocol}//${hostname}/*`;
}

export function canAllow(url: string | undefined): boolean {
  return !!url && /^https?:/.test(url) && !namedHosts().some((pattern) => covers(pattern, new URL(url)));
}

/**
 * Call this straight from the click, or the browser will not ask. Its question can close the popup, so the choice is
 * saved without waiting for the answer, and the worker acts on it once the permission is there.
 */
export async function allowSite(tab: { id?: number; url: string }, site: SiteId): Promise<boolean> {
  const { origin } = new URL(tab.url);
  const asked = browser.permissions.request({ origins: [patternOf(origin)] });
  await browser.storage.local.set({ sites: { ...(await choices()), [origin]: site } });
  const granted = await asked;
  if (!granted) await disallowSite(origin);
  return granted;
}

/** As `allowSite`, after which the writer points at the story in that tab. */
export async function pointAt(tab: { id?: number; url: string }): Promise<boolean> {
  const allowed = allowSite(tab, 'any-page');
  await browser.storage.session.set({ pointing: { tabId: tab.id, origin: new URL(tab.url).origin } });
  return allowed;
}

export async function disallowSite(origin: string): Promise<void> {
  const { [origin]: _, ...sites } = await choices();
  await browser.storage.local.set({ sites });
  const pattern = patternOf(origin);
  const needed = [...LOCAL_HOSTS, ...Object.keys(sites).map(patternOf)].includes(pattern);
  if (!needed) await browser.permissions.remove({ origins: [pattern] });
}

/** The writer's choices that the browser has permitted. */
export async function allowedSites(): Promise<Choices> {
  const allowed: Choices = {};
  for (const [origin, site] of Object.entries(await choices())) {
    if (await browser.permissions.contains({ origins: [patternOf(origin)] })) allowed[origin] = site;
  }
  return allowed;
}
