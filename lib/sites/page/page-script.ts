import type { Adapter } from '../adapter';
import type { SiteId } from '../list';
import { hostedSite } from '../recognise';
import { livePageScript, toPage } from './channel';
import { PageHost } from './page-host';

const adapters = import.meta.glob<Adapter>('../*/adapter.ts', { eager: true, import: 'default' });

/**
 * Runs in the page's own world. It outlives an update of the extension, and carries on with the new bridge:
 * a fresh script could not see the sockets and tokens that the first one saw as the page loaded.
 */
export function runPageScript(): void {
  if (livePageScript.post(null)) return;
  livePageScript.listen(() => true);

  let running: { site: SiteId; host: PageHost } | undefined;

  function run(site: SiteId | undefined): void {
    if (site === running?.site) return;
    void running?.host.stop();
    running = site && { site, host: new PageHost() };
    const adapter = adapters[`../${site}/adapter.ts`];
    if (adapter) running?.host.start(adapter);
  }

  toPage.listen((message) => {
    if (message.type === 'open') run(message.site);
    if (message.type === 'close') run(undefined);
    running?.host.hear(message);
  });
  run(hostedSite());
}
