import { serve } from '../../loopback';
import { pageOf } from '../hosted';
import { textDriver } from '../text-driver';

/** A writing site that no adapter knows. */
export async function unknownSite() {
  const html = pageOf(new URL('page.ts', import.meta.url));
  const server = await serve((_, response) => response.setHeader('content-type', 'text/html').end(html));
  const driver = (page) =>
    textDriver(
      page,
      () => page,
      () => page.goto(`${server.origin}/write`),
    );
  return { ...server, driver };
}
