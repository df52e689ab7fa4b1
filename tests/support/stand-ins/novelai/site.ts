import { readFileSync } from 'node:fs';
import { call, callAtOnce, pageOf } from '../hosted';

const BODY = `<div class="conversation-main" style="height:400px;overflow:auto;overflow-anchor:none;white-space:pre-wrap">
</div><div id="app"></div>`;

/** NovelAI. `lent` is the mock model that scripts may borrow. */
export function novelAi(lent?) {
  const html = pageOf(new URL('page.ts', import.meta.url), BODY);
  const stories = new Map();

  async function answer({ url, body }) {
    if (url.pathname === '/stories') return html;
    if (url.pathname.startsWith('/stand-in/')) return stories.get(url.pathname.split('/')[2]);
    if (url.pathname !== '/oa/v1/chat/completions') return 'data: {}\n\n';
    const request = { method: 'POST', body: JSON.stringify(body) };
    return fetch(`${lent.url}/chat/completions`, request).then(
      (response) => response.json(),
      () => ({ status: 502 }),
    );
  }

  /** With `companion`, the script that the build packaged runs in the page's sandbox. */
  function driver(page, { companion = false, model = 'kayra-v1', memory = '', told = undefined } = {}) {
    const script = companion && readFileSync('.output/chrome-mv3/erstwhile.naiscript', 'utf8');
    const toEnd = async () => call(page, 'scrollTo', (await call(page, 'texts')).length - 1);
    return {
      url: () => page.url(),
      async open({ name, passages }) {
        const id = name.replaceAll(' ', '-');
        if (!stories.has(id)) {
          stories.set(id, { name, passages, model, told, memory, companion: script, number: stories.size + 1 });
        }
        if (page.url().includes('novelai.net')) await call(page, 'open', id);
        else await page.goto(`https://novelai.net/stories?id=${id}`);
        await call(page, 'ready');
      },
      async scrollThrough() {
        await call(page, 'scrollTo', 0);
        await toEnd();
      },
      send: (text) => call(page, 'send', text),
      async edit(index, text) {
        await call(page, 'scrollTo', index);
        await call(page, 'rewrite', index, text);
        await toEnd();
      },
      async editAndSend(index, text, turn) {
        await call(page, 'scrollTo', index);
        return callAtOnce(page, ['rewrite', index, text], ['send', turn]);
      },
      frame: () => page,
      undo: () => call(page, 'undo'),
      saved: () => call(page, 'texts'),
      redesign: () => call(page, 'redesign'),
      held: () => call(page, companion && model === 'glm-4-6' ? 'preview' : 'memory'),
    };
  }

  return { hosts: /^(text\.)?novelai\.net$/, answer, driver };
}
