import { resolve } from 'node:path';
import { defineWxtModule } from 'wxt/modules';
import { SITE_IDS } from '../lib/sites/list';
import { pageScriptName } from '../lib/sites/manifest';

const VIRTUAL = 'virtual:site';

/** Builds `entrypoints/page.ts` once for each site, so that a page loads only its own adapter. */
export default defineWxtModule((wxt) => {
  wxt.hook('entrypoints:resolved', (_, entrypoints) => {
    const at = entrypoints.findIndex(({ name }) => name === 'page');
    const page = entrypoints[at];
    if (page) entrypoints.splice(at, 1, ...SITE_IDS.map((id) => ({ ...page, name: pageScriptName(id) })));
  });
  wxt.hook('vite:build:extendConfig', ([entrypoint], config) => {
    const site = SITE_IDS.find((id) => pageScriptName(id) === entrypoint?.name);
    if (!site) return;
    const adapter = JSON.stringify(resolve(wxt.config.root, 'lib/sites', site, 'adapter.ts'));
    config.plugins?.push({
      name: VIRTUAL,
      resolveId: (id: string) => (id === VIRTUAL ? `\0${VIRTUAL}` : undefined),
      load: (id: string) =>
        id === `\0${VIRTUAL}`
          ? `export const site = '${site}'; export { default as adapter } from ${adapter};`
          : undefined,
    });
  });
});
