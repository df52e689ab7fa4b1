import { browser } from 'wxt/browser';
import { send } from '../platform/messaging';
import { LOCAL_HOSTS, SITE_IDS, SITES, type SiteId } from './list';

/** For the tab that the writer has just allowed. `lent` is a choice that is not saved. */
export interface Start {
  lent?: SiteId;
  command?: string;
}

/** Has the background put this site's scripts into the frame that calls. */
export const askForScripts = (site: SiteId) => send('sites', { method: 'inject', args: [site] });

export type Choices = Record<string, SiteId>;

/** The site that the writer chose for each origin. */
export async function choices(): Promise<Choices> {
  return ((await browser.storage.local.get('sites')).sites as Choices | undefined) ?? {};
}

/** Whether a match pattern, such as `https://*.example.org/*`, takes in an address. */
export function covers(pattern: string, { protocol, hostname }: URL | Location): boolean {
  const [scheme, , host = ''] = pattern.split('/');
  return scheme === protocol && (host.startsWith('*.') ? `.${hostname}`.endsWith(host.slice(1)) : host === hostname);
}

export function hostedSite(): SiteId | undefined {
  return SITE_IDS.find((id) => {
    const { hosts, frames } = SITES[id];
    return (frames || window === window.top) && hosts?.some((pattern) => covers(pattern, location));
  });
}

/** Which site this page is, if we may run on it. */
export async function siteHere(lent?: SiteId): Promise<SiteId | undefined> {
  const hosted = hostedSite();
  if (hosted || window !== window.top) return hosted;
  const chosen = lent ?? (await choices())[location.origin];
  if (!chosen && !LOCAL_HOSTS.some((pattern) => covers(pattern, location))) return undefined;
  const known = SITE_IDS.find((id) => {
    const { selector, title } = SITES[id];
    return (selector && document.querySelector(selector)) || (title && document.title.split(' ')[0] === title);
  });
  return known ?? chosen;
}
