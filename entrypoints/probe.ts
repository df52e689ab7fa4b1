import { browser } from 'wxt/browser';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { liveBridge } from '../lib/sites/page/channel';
import { START, siteHere } from '../lib/sites/recognise';

export default defineUnlistedScript({
  globalName: false,
  async main() {
    if ((await siteHere()) && !liveBridge.post(null)) await browser.runtime.sendMessage(START).catch(() => undefined);
  },
});
