import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { askForScripts, siteHere } from '../lib/sites/recognise';

export default defineUnlistedScript({
  globalName: false,
  async main() {
    const site = await siteHere();
    if (site) await askForScripts(site);
  },
});
