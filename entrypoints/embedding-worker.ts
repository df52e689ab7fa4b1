import { defineUnlistedScript } from 'wxt/utils/define-unlisted-script';
import { serveEmbeddings } from '../lib/embeddings/worker';

export default defineUnlistedScript(() => serveEmbeddings());
