import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveWebllm } from '../lib/engines/host/webllm-service';

export default defineUnlistedScript(() => serveWebllm());
