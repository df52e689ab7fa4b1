import { LOCAL_HOSTS, namedHosts } from './list';

export const PROBE = '/probe.js';
export const PAGE_SCRIPT = '/page.js';
export const BRIDGE = '/bridge.js';

/** The manifest's hosts and content scripts, from the list of sites. */
export function siteManifest() {
  const matches = namedHosts();
  const early = { matches, run_at: 'document_start' as const, all_frames: true };
  const hosted = [
    { ...early, js: [PAGE_SCRIPT.slice(1)], world: 'MAIN' as const },
    { ...early, js: [BRIDGE.slice(1)] },
  ];
  return {
    host_permissions: [...LOCAL_HOSTS, ...matches],
    optional_host_permissions: ['*://*/*'],
    content_scripts: [
      { matches: LOCAL_HOSTS, js: [PROBE.slice(1)], run_at: 'document_end' as const },
      ...(matches.length > 0 ? hosted : []),
    ],
  };
}
