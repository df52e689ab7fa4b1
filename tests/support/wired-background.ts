import { expect, onTestFinished } from 'vitest';
import { Background } from '../../lib/background/background';
import { handlersOf } from '../../lib/background/handlers';
import { parseServerId } from '../../lib/engines/model-id';
import { serverEngine } from '../../lib/engines/server';
import { storeInMemory } from '../../lib/store/in-memory';
import { importOf } from './import-of';
import { mockModel } from './mock-model';
import { wirePage } from './wire-page';

export const until = (read) => expect.poll(read, { timeout: 30_000, interval: 10 });

/** All of the background worker but the browser: pages speak the real protocol to it, and `ask` is the popup's. */
export async function wiredBackground({
  store = storeInMemory(),
  traits = {},
  embed = undefined,
  connect = serverEngine,
} = {}) {
  const open = async (id) => Object.assign(await connect(parseServerId(id)), traits);
  const models = { open, status: () => undefined, onChange() {} };
  const background = await Background.start(store, models, embed);
  const stop = () => background.library.scheduler.stop();
  onTestFinished(stop);
  const ask = handlersOf(background, {
    pageIn: async (tabId) => background.pageIn(tabId),
    read: async (url) => new Blob([url]),
    about: { version: '0', browser: 'test' },
  });

  let tabs = 0;
  /** A private window's tab has a store of its own. */
  function tab(origin = 'https://site.test', own = store) {
    const tabId = ++tabs;
    const heard = [];
    const page = background.connect({
      site: 'sillytavern',
      origin,
      tabId,
      store: own,
      post: (message) => heard.push(message),
    });
    async function say(...messages) {
      for (const message of messages) await page.receive(structuredClone(message));
    }
    const view = async () => (await ask.tab({ tabId })).story;
    return {
      ...wirePage(say, async (wanted) => heard.findLast((message) => message.ask === wanted)),
      tabId,
      heard,
      view,
      id: async () => (await view()).id,
      status: async () => (await view()).status.code,
      settled: () => until(async () => (await view()).status.code).toBe('up-to-date'),
      close: () => background.disconnect(page),
    };
  }

  /** Chooses a mock model for every story, and waits for its reading test. */
  async function withModel(options?) {
    const mock = await mockModel(options);
    onTestFinished(mock.close);
    await ask.changeSettings({ set: { model: mock.id } });
    await until(async () => (await ask.readingTest({ model: mock.id })).state).toBe('tested');
    return mock;
  }

  return {
    background,
    store,
    ask,
    tab,
    withModel,
    importText: async (name, text, olderPartOf?) => {
      const { request, content } = importOf(name, text);
      return ask[request]({ name, url: content, olderPartOf });
    },
    /** Every row of the database, as text. */
    async everything() {
      await background.library.flush();
      return JSON.stringify(await Promise.all(store.tables.map((table) => table.toArray())));
    },
    async restart() {
      await background.library.flush();
      stop();
      for (const story of background.library.stories) background.library.drop(story);
      return wiredBackground({ store, traits, embed, connect });
    },
  };
}
