import { adapter, site } from 'virtual:site';
import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { runPageScript } from '../lib/sites/page/page-script';

export default defineUnlistedScript({
  globalName: false,
  main() {
    runPageScript(site, adapter);
  },
});
