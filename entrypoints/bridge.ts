import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { runBridge } from '../lib/sites/page/bridge';

export default defineUnlistedScript({ globalName: false, main: runBridge });
