import { browser } from 'wxt/browser';
import { defineBackground } from 'wxt/utils/define-background';
import { serveLibrary } from '../lib/background';
import { startModels } from '../lib/engines/manager';
import { wordErrorsFromLocale } from '../lib/platform/locale';
import { serveSites } from '../lib/sites/inject';
import { listenForCommands } from '../lib/ui/commands';

export default defineBackground({
  type: 'module',
  main() {
    wordErrorsFromLocale();
    serveSites();
    serveLibrary(startModels());
    listenForCommands();
    browser.runtime.onInstalled.addListener(({ reason }) => {
      if (reason === 'install') void browser.tabs.create({ url: browser.runtime.getURL('/welcome.html') });
    });
  },
});
