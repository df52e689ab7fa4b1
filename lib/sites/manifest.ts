import { LOCAL_HOSTS, namedHosts, SITE_IDS, SITES, type SiteId } from './list';

export const PROBE = '/probe.js';
export const BRIDGE = '/bridge.js';
export const pageScriptName = (site: SiteId) => `page-${site}` as const;

/** The manifest's hosts and content scripts, from the list of sites. */
export function siteManifest() {
  const hosted = SITE_IDS.flatMap((site) => {
    const { hosts, frames = false } = SITES[site];
    if (!hosts) return [];
    const early = { matches: [...hosts], run_at: 'document_start' as const, all_frames: frames };
    return [
      { ...early, js: [`${pageScriptName(site)}.js`], world: 'MAIN' as const },
      { ...early, js: [BRIDGE.slice(1)] },
    ];
  });
  return {
    host_permissions: [...LOCAL_HOSTS, ...namedHosts()],
    optional_host_permissions: ['*://*/*'],
    content_scripts: [{ matches: LOCAL_HOSTS, js: [PROBE.slice(1)], run_at: 'document_end' as const }, ...hosted],
  };
}
