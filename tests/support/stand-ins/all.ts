import { launch } from '../chromium';
import { probeOf } from '../extension-probe';
import { serveStandIn } from '../local-apps';
import { storyModel } from '../story-model';
import { aiDungeon } from './ai-dungeon/site';
import { unknownSite } from './any-page/site';
import { call, serveHosted } from './hosted';
import { janitor } from './janitor/site';
import { novelAi } from './novelai/site';
import { perchance } from './perchance/site';

/** What each local app does, in its own page. The tests' drivers type, and a novel in an editor takes a minute to focus. */
const LOCAL_APPS = {
  'kobold-lite': {
    open: (passages) => setEntries([passages.join('\n')]),
    edit: ([index, text]) => setEntries([entries().join('').split('\n').with(index, text).join('\n')]),
    send: async (text) => {
      input_text.value = text;
      btnsend.click();
      while (pending_response_id) await new Promise(requestAnimationFrame);
    },
  },
  mikupad: {
    open: (passages) => openSession(`${passages.length}`, passages.join('\n')),
    edit: ([index, text]) => {
      const area = document.querySelector('textarea');
      area.value = area.value.split('\n').with(index, text).join('\n');
      area.dispatchEvent(new Event('input'));
    },
    send: async (text) => {
      const area = document.querySelector('textarea');
      area.value += `\n${text}\n`;
      area.dispatchEvent(new Event('input'));
      area.dispatchEvent(new KeyboardEvent('keydown', { key: 'Enter', ctrlKey: true }));
      while (area.readOnly) await new Promise(requestAnimationFrame);
    },
  },
  'chat-page': {
    open: (passages) => Object.assign(window, { most: Number.POSITIVE_INFINITY }).setChat(passages),
    edit: ([index, text]) => void chat.splice(index, 1, text),
    send: (text) => say(text),
  },
};

/** Every stand-in, and one browser in which each is allowed. `sites` makes a driver for each from a new page. */
export async function openStandIns() {
  const hosted = { novelAi: novelAi(), aiDungeon: aiDungeon(), janitor: janitor(), perchance: perchance() };
  const [server, unknown, model] = await Promise.all([
    serveHosted(...Object.values(hosted)),
    unknownSite(),
    storyModel(),
  ]);
  const [lite, mikupad, chat] = await Promise.all(Object.keys(LOCAL_APPS).map((name) => serveStandIn(name, model)));
  const browser = await launch(server.chromium);
  const popup = await browser.open('popup.html');
  await popup.evaluate((values) => chrome.storage.local.set(values), {
    sites: { [unknown.origin]: 'any-page', [chat.origin]: 'chat-page' },
    [`kept:${unknown.origin}`]: { places: { story: 'article', field: 'textarea', path: '/write' } },
  });

  const at = (app, name) => async (page) => {
    const { open, edit, send } = LOCAL_APPS[name];
    await page.goto(app.url);
    await page.locator('textarea').waitFor();
    // Laying the story out is the page's work, and would be most of what is timed.
    await page.addStyleTag({ content: 'body { display: none }' });
    return {
      readsOnSend: name === 'chat-page',
      open: ({ passages }) => page.evaluate(open, passages),
      edit: (index, text) => page.evaluate(edit, [index, text]),
      async send(text) {
        model.requests.length = 0;
        await page.evaluate(send, text);
        return model.requests[0].text;
      },
    };
  };

  /** The driver's own edit scrolls there and back. */
  const inNovelAi = (page, options?) => ({
    ...hosted.novelAi.driver(page, options),
    edit: (index, text) => call(page, 'rewrite', index, text),
  });

  /** What the companion has been handed. The site's preview reads the whole story, and would be in the way. */
  async function withCompanion(page) {
    await page.addInitScript(`addEventListener('input', ({ target: { value } }) => {
      if (value.includes('"memory":{')) window.handed = value;
    })`);
    return { ...inNovelAi(page, { companion: true, model: 'glm-4-6' }), held: () => page.evaluate('window.handed') };
  }

  return {
    context: browser.context,
    probe: probeOf(popup),
    sites: {
      'NovelAI alone': (page) => ({ ...inNovelAi(page), loaded: 60 }),
      'NovelAI with the companion': withCompanion,
      'AI Dungeon': hosted.aiDungeon.driver,
      JanitorAI: hosted.janitor.driver,
      Perchance: hosted.perchance.driver,
      'Any other page': unknown.driver,
      'KoboldAI Lite': at(lite, 'kobold-lite'),
      mikupad: at(mikupad, 'mikupad'),
      'A chat page': at(chat, 'chat-page'),
    },
    close: () => Promise.all([browser, server, unknown, model, lite, mikupad, chat].map((part) => part.close())),
  };
}
