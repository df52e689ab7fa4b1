export interface Site {
  name: string;
  /** Its adapter has been tried on the real app, and not only on a stand-in. */
  confirmed: boolean;
  /** A hosted site's match patterns. Its adapter starts before the page's own scripts. */
  hosts?: readonly string[];
  /** Its other addresses, on which it runs once the writer allows. A new one in `hosts` would disable an update. */
  optionalHosts?: readonly string[];
  /** The story may be in a frame. */
  frames?: boolean;
  /** An app that can be on any address is known by a selector that its HTML matches, or by the first word of its title. */
  selector?: string;
  title?: string;
}

/**
 * Every site. The adapter for each is the default export of `./<id>/adapter.ts`.
 * One with no hosts, selector or title runs only where the writer has chosen it.
 */
const LIST = {
  sillytavern: { name: 'SillyTavern', confirmed: true, selector: '#sheld #send_textarea' },
  'kobold-lite': {
    name: 'KoboldAI Lite',
    confirmed: true,
    hosts: ['https://lite.koboldai.net/*'],
    selector: '#gamescreen #gametext',
  },
  mikupad: { name: 'mikupad', confirmed: true, hosts: ['https://lmg-anon.github.io/mikupad/*'], title: 'mikupad' },
  'chat-page': { name: 'Chat page', confirmed: true },
  novelai: { name: 'NovelAI', confirmed: false, hosts: ['https://novelai.net/*'] },
  'ai-dungeon': {
    name: 'AI Dungeon',
    confirmed: false,
    hosts: ['https://play.aidungeon.com/*', 'https://beta.aidungeon.com/*', 'https://alpha.aidungeon.com/*'],
  },
  janitor: {
    name: 'JanitorAI',
    confirmed: false,
    hosts: ['https://janitorai.com/*'],
    optionalHosts: ['https://jani.com/*'],
  },
  perchance: { name: 'Perchance', confirmed: false, hosts: ['https://*.perchance.org/*'], frames: true },
  'any-page': { name: 'This page', confirmed: false },
} satisfies Record<string, Site>;

export type SiteId = keyof typeof LIST;
export const SITES: Record<SiteId, Site> = LIST;
export const SITE_IDS = Object.keys(SITES) as SiteId[];

export const LOCAL_HOSTS = ['http://localhost/*', 'http://127.0.0.1/*'];
export const namedHosts = () => SITE_IDS.flatMap((id) => SITES[id].hosts ?? []);

export const portName = (site: SiteId) => `page:${site}`;
/** The site behind a port, or nothing if the port is not a page's. */
export const siteOfPort = (name: string) => SITE_IDS.find((id) => portName(id) === name);
