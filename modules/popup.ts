import { defineWxtModule } from 'wxt/modules';

/**
 * Builds the popup apart from the other pages, as one script with its styles in the page. Each file that it fetched
 * would cost it several of its 100 milliseconds.
 */
export default defineWxtModule((wxt) => {
  wxt.hook('entrypoints:grouped', (_, groups) => {
    for (const group of groups.filter(Array.isArray)) {
      const at = group.findIndex(({ name }) => name === 'popup');
      if (at >= 0) groups.push(group.splice(at, 1));
    }
  });
  wxt.hook('vite:build:extendConfig', ([entrypoint], config) => {
    if (entrypoint?.name !== 'popup') return;
    config.build = { ...config.build, modulePreload: { polyfill: false } };
    config.plugins?.push({
      name: 'inline-styles',
      transformIndexHtml: {
        order: 'post',
        handler: (html, { bundle }) =>
          html.replace(/<link rel="stylesheet"[^>]* href="\/([^"]+)">/g, (link, file) => {
            const sheet = bundle?.[file];
            return sheet?.type === 'asset' ? `<style>${sheet.source}</style>` : link;
          }),
      },
    });
  });
});
