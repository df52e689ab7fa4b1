import { basename } from 'node:path';
import { defineWxtModule } from 'wxt/modules';
import { embeddingFiles } from '../scripts/build/embedding-model';

/** Packages the embedding model and its runtime, so that recall by meaning needs no download and works offline. */
export default defineWxtModule((wxt) => {
  wxt.hook('build:publicAssets', async (_, files) => {
    for (const absoluteSrc of Object.values(await embeddingFiles())) {
      files.push({ absoluteSrc, relativeDest: `embeddings/${basename(absoluteSrc)}` });
    }
  });
});
