import { join } from 'node:path';
import { addViteConfig, defineWxtModule } from 'wxt/modules';
import { patchWebllm, webllmLibraries, webllmModules } from '../scripts/build/webllm';
import { patchWllama, wllamaFiles } from '../scripts/build/wllama';

const patchPackages = {
  name: 'package-engines',
  enforce: 'pre' as const,
  transform(code: string, id: string) {
    if (id.endsWith('@wllama/wllama/esm/index.js')) return { code: patchWllama(code), map: null };
    if (id.endsWith('@mlc-ai/web-llm/lib/index.js')) return { code: patchWebllm(code), map: null };
    return undefined;
  },
};

/** Packages the in-browser engines, so that the extension runs no code that it did not ship with. */
export default defineWxtModule((wxt) => {
  const isChrome = wxt.config.browser !== 'firefox';
  const cache = join(wxt.config.wxtDir, 'engines');
  let libraries: Awaited<ReturnType<typeof webllmLibraries>> = [];

  wxt.hook('build:before', async () => {
    // Release Firefox offers one storage buffer fewer than WebLLM needs.
    if (!isChrome) return;
    const lock = join(wxt.config.root, 'scripts/build/webllm-libraries.json');
    libraries = await webllmLibraries({ env: process.env, cache, lock, warn: (message) => wxt.logger.warn(message) });
  });
  wxt.hook('entrypoints:resolved', (_, entrypoints) => {
    const worker = entrypoints.find(({ name }) => name === 'webllm-worker');
    if (worker) worker.skipped = libraries.length === 0;
  });
  wxt.hook('build:publicAssets', async (_, files) => {
    files.push(...(await wllamaFiles(cache)), ...libraries, ...(libraries.length > 0 ? webllmModules(cache) : []));
  });
  addViteConfig(wxt, () => ({
    plugins: [patchPackages],
    define: { 'import.meta.env.WITH_WEBLLM': JSON.stringify(libraries.length > 0) },
    optimizeDeps: { exclude: ['@wllama/wllama'] },
  }));

  wxt.hook('build:manifestGenerated', (_, manifest) => {
    const policy = manifest.content_security_policy;
    // Development builds come with a wider policy that already allows WebAssembly.
    manifest.content_security_policy = policy ?? {
      extension_pages: "script-src 'self' 'wasm-unsafe-eval'; object-src 'self'",
    };
    if (!isChrome) return;
    manifest.permissions?.push('offscreen');
    // Threads need shared memory, which needs an isolated page.
    manifest.cross_origin_embedder_policy = { value: 'require-corp' };
    manifest.cross_origin_opener_policy = { value: 'same-origin' };
  });
});
