import { browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { siteHere } from '../lib/sites/recognise';

export default defineUnlistedScript({
  globalName: false,
  async main() {
    const site = await siteHere();
    if (site) await browser.runtime.sendMessage(site).catch(() => undefined);
  },
});
