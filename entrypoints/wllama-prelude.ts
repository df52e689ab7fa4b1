import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { mindWllamaGpu } from '../lib/engines/host/wllama-gpu';

export default defineUnlistedScript(() => mindWllamaGpu(JSON.parse(self.name)));
