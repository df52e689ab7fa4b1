import { execFileSync } from 'node:child_process';
import { existsSync, mkdtempSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { cachePath } from '../../scripts/cache';
import { requestMadeBy } from './local-apps';
import { serveProgram } from './loopback';
import type { Driver } from './site-suite';
import { storyModel } from './story-model';

const HOME = cachePath('llama.cpp');
const SERVER = join(HOME, 'bin/llama-server');
const PROPS = {
  role: 'model',
  model_path: 'mock.gguf',
  total_slots: 1,
  modalities: { vision: false, audio: false },
  default_generation_settings: { n_ctx: 2048, params: {} },
  chat_template: '',
};

/** The real web UI of llama.cpp, from conda-forge. Its server runs with no model, and a mock answers for one. */
export async function startLlamaUi() {
  if (!existsSync(SERVER)) {
    execFileSync('micromamba', ['create', '-y', '-q', '-p', HOME, '-c', 'conda-forge', 'llama.cpp=9222=cpu*']);
  }
  const empty = mkdtempSync(join(tmpdir(), 'erstwhile-no-models-'));
  const args = (port) => ['--offline', '--host', '127.0.0.1', '--port', `${port}`, '--models-dir', empty];
  const server = await serveProgram(SERVER, args, { env: { ...process.env, LLAMA_CACHE: empty } });
  const model = await storyModel({ '/props': PROPS, '/slots': [], '/tools': [] }, server.origin);
  return { url: `${model.origin}/`, model, close: () => Promise.all([server.close(), model.close()]) };
}

/** Runs in the page. Writes a conversation as the UI stores one, unless it is there, and returns its active branch. */
async function conversation({ id, passages = [] }) {
  const done = (request) =>
    new Promise((resolve) => request.addEventListener('success', () => resolve(request.result)));
  const database = await done(indexedDB.open('LlamaUi'));
  const both = database.transaction(['conversations', 'messages'], 'readwrite');
  const [conversations, messages] = [both.objectStore('conversations'), both.objectStore('messages')];
  if (!(await done(conversations.get(id)))) {
    for (const [i, content] of ['', ...passages].entries()) {
      const kind = i === 0 ? { type: 'root', role: 'system' } : { type: 'text', role: i % 2 ? 'user' : 'assistant' };
      const family = { parent: i ? `${id}-${i - 1}` : null, children: i < passages.length ? [`${id}-${i + 1}`] : [] };
      messages.put({ id: `${id}-${i}`, convId: id, content, timestamp: i, ...kind, ...family });
    }
    conversations.put({ id, name: id, lastModified: Date.now(), currNode: `${id}-${passages.length}` });
  }
  const { currNode } = await done(conversations.get(id));
  const all = (await done(messages.getAll())).filter(({ convId }) => convId === id);
  const branch = [];
  // After a delete the UI leaves `currNode` on the message that has gone, and shows the newest.
  let message = all.find((one) => one.id === currNode) ?? all.sort((a, b) => a.timestamp - b.timestamp).at(-1);
  for (; message?.type === 'text'; message = all.find((one) => one.id === message.parent))
    branch.unshift(message.content);
  database.close();
  return branch;
}

export function llamaDriver(page, { url, model }): Driver {
  let id = '';
  const saved = () => page.evaluate(conversation, { id });
  const box = page.locator('textarea').last();
  const button = (name) => page.locator(`button[aria-label="${name}"]`);
  const landed = async () => (await saved()).at(-1) === `The gulls cried ${model.requests.length} times.`;

  return {
    readsOnSend: true,
    url: () => page.url(),
    async open({ name, passages }) {
      id = name.replace(' ', '-');
      await page.evaluate(conversation, { id, passages });
      await page.goto(`${url}#/chat/${id}`);
      await page.getByText(passages.at(-1)).waitFor();
    },
    async send(text) {
      await box.fill(text);
      const request = await requestMadeBy(model, () => box.press('Enter'), landed);
      // The UI sends the whole chat, however long. This is as much of it as the model could hold.
      return request.text.slice(-4 * PROPS.default_generation_settings.n_ctx);
    },
    // The UI's own edit of a turn starts a new branch there, so this is done in its store.
    async edit(index, content) {
      await page.evaluate(
        async ([key, content]) => {
          const database = await new Promise((resolve) => {
            indexedDB.open('LlamaUi').onsuccess = ({ target }) => resolve(target.result);
          });
          const messages = database.transaction('messages', 'readwrite').objectStore('messages');
          messages.get(key).onsuccess = ({ target }) => messages.put({ ...target.result, content });
          await new Promise((resolve) => messages.transaction.addEventListener('complete', resolve));
          database.close();
        },
        [`${id}-${index + 1}`, content],
      );
      await page.reload();
      await page.waitForFunction(() => !`${fetch}`.includes('[native code]'));
      await page.getByText(content, { exact: true }).waitFor({ state: 'attached' });
    },
    async undo() {
      const before = (await saved()).length;
      await button('Delete').last().dispatchEvent('click');
      await page
        .getByRole('alertdialog')
        .getByRole('button', { name: /^Delete/ })
        .click();
      await expect.poll(async () => (await saved()).length).toBe(before - 1);
    },
    saved,
  };
}
