import { browser } from 'wxt/browser';

import { LOCAL_HOSTS, namedHosts, SITE_IDS, SITES, type SiteId } from './list';
import { type Choices, choices, covers, type Start } from './recognise';

/** Permission is for a host on any port, since Firefox knows no other kind. The writer's choice is for one origin. */
export function patternOf(address: string): string {
  const { protocol, hostname } = new URL(address);
  return `${protocol}//${hostname}/*`;
}

export function canAllow(url: string | undefined): boolean {
  return !!url && /^https?:/.test(url) && !namedHosts().some((pattern) => covers(pattern, new URL(url)));
}

/** The site that this is another address of. */
export function optionalSite(url: string): SiteId | undefined {
  return SITE_IDS.find((id) => SITES[id].optionalHosts?.some((pattern) => covers(pattern, new URL(url))));
}

interface Tab {
  id?: number;
  url: string;
  incognito?: boolean;
}

/** A tab in which the worker is to start a site, as soon as it may. */
export interface Starting {
  tabId: number;
  origin: string;
  start: Start;
}

/**
 * Call this straight from the click, or the browser will not ask. Its question can close the popup, so the choice is
 * saved without waiting for the answer, and the worker acts on it once the permission is there.
 * In a private window nothing is asked or saved: opening the popup has lent us the tab, until it leaves the page.
 */
export async function allowSite({ id, url, incognito }: Tab, site: SiteId, command?: string): Promise<boolean> {
  const { origin } = new URL(url);
  const asked = incognito || browser.permissions.request({ origins: [patternOf(origin)] });
  if (!incognito) await browser.storage.local.set({ sites: { ...(await choices()), [origin]: site } });
  if (id !== undefined && (incognito || command)) {
    const starting: Starting = {
      tabId: id,
      origin,
      start: { lent: incognito ? site : undefined, command },
    };
    await browser.storage.session.set({ starting });
  }
  if (await asked) return true;
  await disallowSite(origin);
  return false;
}

/** As `allowSite`, after which the writer points at the story in that tab. */
export const pointAt = (tab: Tab): Promise<boolean> => allowSite(tab, 'any-page', 'point');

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
