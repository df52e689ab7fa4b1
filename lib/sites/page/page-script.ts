import type { Adapter } from '../adapter';
import type { SiteId } from '../list';
import { livePageScript, toPage } from './channel';
import { PageHost } from './page-host';

/**
 * Runs in the page's own world. It outlives an update of the extension, and carries on with the new bridge:
 * a fresh script could not see the sockets and tokens that the first one saw as the page loaded.
 */
export function runPageScript(site: SiteId, adapter: Adapter): void {
  if (livePageScript.post(site)) return;
  livePageScript.listen((asked) => asked === site);

  let host: PageHost | undefined = new PageHost(adapter);
  toPage.listen((message) => {
    if (message.type === 'open' && message.site === site) {
      host ??= new PageHost(adapter);
    } else if (message.type === 'open' || message.type === 'close') {
      void host?.stop();
      host = undefined;
    }
    host?.hear(message);
  });
}
