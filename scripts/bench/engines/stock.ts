import { createReadStream, existsSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, join } from 'node:path';
import type { BrowserContext } from 'playwright-core';
import type { CompletionRequest } from '../../../lib/engines/engine';
import { serve } from '../../../tests/support/loopback';

// The engines as their packages ship them, in an ordinary page, with their default settings.

const TYPES: Record<string, string> = { '.js': 'text/javascript', '.wasm': 'application/wasm' };
const folderOf = (name: string) => dirname(createRequire(import.meta.url).resolve(`${name}/package.json`));

/** A page that can use threads, and that finds each of `mounts`, a file or a folder, under its name. */
async function openPage(context: BrowserContext, mounts: Record<string, string>) {
  const server = await serve((request, response) => {
    const [, name = '', ...rest] = new URL(request.url ?? '', 'http://stock').pathname
      .replace('/resolve/main', '')
      .split('/');
    const path = mounts[name] && join(mounts[name], ...rest);
    response.setHeaders(
      new Headers({ 'cross-origin-opener-policy': 'same-origin', 'cross-origin-embedder-policy': 'require-corp' }),
    );
    if (!path || !existsSync(path))
      return void response.writeHead(name ? 404 : 200, { 'content-type': 'text/html' }).end();
    response.writeHead(200, {
      'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
      'content-length': statSync(path).size,
    });
    createReadStream(path).pipe(response);
  });
  const page = await context.newPage();
  await page.goto(server.origin);
  return {
    page,
    /** Gives the number of tokens written. */
    async complete({ messages, maxTokens, temperature }: CompletionRequest): Promise<number> {
      const body = { messages, max_tokens: maxTokens, temperature };
      return page.evaluate(`complete(${JSON.stringify(body)}).then((reply) => reply.usage.completion_tokens)`);
    },
    async close() {
      await page.close();
      await server.close();
    },
  };
}

/** Only the context is set, since the default is too small for a span. */
export async function stockWllama(context: BrowserContext, model: string, options: object = {}) {
  const stock = await openPage(context, { wllama: join(folderOf('@wllama/wllama'), 'esm'), model });
  await stock.page.evaluate(`(async () => {
    const { Wllama } = await import('/wllama/index.js');
    const wllama = new Wllama({ default: '/wllama/wasm/wllama.wasm' });
    await wllama.loadModel([await (await fetch('/model')).blob()], ${JSON.stringify({ n_ctx: 4096, ...options })});
    globalThis.complete = (body) => wllama.createChatCompletion(body);
  })()`);
  return stock;
}

/** `folder` holds a model's weights, its compiled `library.wasm`, and the WebLLM `index.js` that this links with. */
export async function stockWebllm(context: BrowserContext, folder: string) {
  const stock = await openPage(context, { model: folder });
  await stock.page.evaluate(`(async () => {
    const { CreateMLCEngine } = await import('/model/index.js');
    const model = { model_id: 'stock', model: location.href + 'model', model_lib: '/model/library.wasm' };
    const engine = await CreateMLCEngine('stock', { appConfig: { model_list: [model] } });
    globalThis.complete = (body) => engine.chat.completions.create(body);
  })()`);
  return stock;
}
