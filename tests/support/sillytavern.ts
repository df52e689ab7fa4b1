import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachePath } from './cache';
import { serveProgram } from './loopback';
import { storyModel } from './story-model';

const VERSION = '1.19.0';
const HOME = cachePath(`sillytavern-${VERSION}`);
const APP = join(HOME, 'node_modules/sillytavern');

/** JSON is YAML. Nothing here listens beyond loopback or downloads. */
const CONFIG = {
  listen: false,
  whitelistDockerHosts: false,
  browserLaunch: { enabled: false },
  extensions: { enabled: true, autoUpdate: false, models: { autoDownload: false } },
  enableDownloadableTokenizers: false,
  enableServerPluginsAutoUpdate: false,
  thumbnails: { enabled: false },
  backups: { chat: { enabled: false } },
  logging: { minLogLevel: 2 },
};

function install() {
  if (existsSync(join(HOME, 'node_modules/.package-lock.json'))) return;
  mkdirSync(HOME, { recursive: true });
  writeFileSync(join(HOME, 'package.json'), '{}');
  execFileSync('npm', ['install', '--ignore-scripts', '--no-audit', `sillytavern@${VERSION}`], { cwd: HOME });
}

/** The app's default is the public AI Horde, which its server calls. These settings point both modes at the mock. */
function settingsFor(model, profiles) {
  const settings = JSON.parse(readFileSync(join(APP, 'default/content/settings.json'), 'utf8'));
  Object.assign(settings, { firstRun: false, main_api: 'openai' });
  Object.assign(settings.power_user, {
    auto_connect: true,
    reduced_motion: true,
    fast_ui_mode: true,
    chat_truncation: 10,
  });
  Object.assign(settings.oai_settings, {
    chat_completion_source: 'custom',
    custom_url: model.url,
    custom_model: 'mock',
  });
  const text = { type: 'generic', generic_model: 'mock', server_urls: { generic: model.origin } };
  Object.assign(settings.textgenerationwebui_settings, text);
  settings.extension_settings.connectionManager = { profiles, selectedProfile: null };
  return settings;
}

/** A text is a message by turns from the writer and from Seraphina. An object is a message as SillyTavern saves it. */
export const message = (given, index) => ({
  name: index % 2 ? 'Seraphina' : 'User',
  is_user: index % 2 === 0,
  is_system: false,
  send_date: '2027-01-01T10:00:00.000Z',
  extra: {},
  ...(typeof given === 'string' ? { mes: given } : given),
});

/** The real SillyTavern on loopback, with fresh data and a mock story model. `profiles` are connection profiles. */
export async function startSillyTavern({ profiles = [] } = {}) {
  install();
  const model = await storyModel();
  const data = mkdtempSync(join(tmpdir(), 'erstwhile-sillytavern-'));
  const user = join(data, 'default-user');
  const chats = join(user, 'chats/default_Seraphina');
  mkdirSync(chats, { recursive: true });
  // Most of a first start goes on compiling its libraries, so that work is shared.
  mkdirSync(join(HOME, 'webpack'), { recursive: true });
  symlinkSync(join(HOME, 'webpack'), join(data, '_webpack'));
  writeFileSync(join(data, 'config.yaml'), JSON.stringify(CONFIG));
  writeFileSync(join(user, 'settings.json'), JSON.stringify(settingsFor(model, profiles)));
  const paths = ['--configPath', join(data, 'config.yaml'), '--dataRoot', data];
  const server = await serveProgram('node', (port) => [join(APP, 'server.js'), ...paths, '--port', `${port}`]);
  const chatFile = (name) => join(chats, `${name}.jsonl`);

  return {
    url: `${server.origin}/`,
    model,
    /** The user's folder. */
    user,
    chatFile,
    writeChat(name, messages, file = chatFile(name)) {
      const header = {
        chat_metadata: { integrity: crypto.randomUUID() },
        user_name: 'unused',
        character_name: 'unused',
      };
      writeFileSync(file, [header, ...messages.map(message)].map((line) => JSON.stringify(line)).join('\n'));
    },
    /** The messages as they are on disk. */
    readChat: (name) =>
      readFileSync(chatFile(name), 'utf8')
        .split('\n')
        .slice(1)
        .map((line) => JSON.parse(line)),
    async close() {
      await Promise.all([server.close(), model.close()]);
      rmSync(data, { recursive: true, force: true });
    },
  };
}

/** Loads the app in a Playwright or Puppeteer page, and returns what a writer can do there. */
export async function visitSillyTavern(page, tavern) {
  const until = (test, argument?) =>
    'waitForTimeout' in page
      ? page.waitForFunction(test, argument, { polling: 20, timeout: 60_000 })
      : page.waitForFunction(test, { polling: 20, timeout: 60_000 }, argument);
  const connected = () => until(() => SillyTavern.getContext().onlineStatus !== 'no_connection');
  const click = (selector) => page.evaluate((selector) => document.querySelector(selector).click(), selector);
  const command = (text) =>
    page.evaluate(async (text) => (await SillyTavern.getContext().executeSlashCommandsWithOptions(text)).pipe, text);

  /** Does something that makes the app call its model, waits for the reply to land, and returns the whole prompt. */
  async function generate(action) {
    const before = tavern.model.requests.length;
    await page.evaluate(() => {
      window.replied = false;
      SillyTavern.getContext().eventSource.once('character_message_rendered', () => {
        window.replied = true;
      });
    });
    await action();
    await until(() => window.replied && !document.body.dataset.generating && !document.body.dataset.swiping);
    await page.evaluate(() => SillyTavern.getContext().saveChat());
    return tavern.model.requests[before].text;
  }

  const type = (selector, text) =>
    page.evaluate(
      ([selector, text]) => {
        const box = document.querySelector(selector);
        box.value = text;
        box.dispatchEvent(new Event('input', { bubbles: true }));
      },
      [selector, text],
    );

  await page.goto(tavern.url);
  await until(() => {
    try {
      return SillyTavern.getContext().eventSource.autoFireLastArgs.has('app_ready');
    } catch {
      return false;
    }
  });
  await connected();

  return {
    page,
    until,
    click,
    command,
    generate,
    /** Opens one of Seraphina's chats, after writing it if there are `messages`. */
    async open(name, messages?) {
      if (messages) tavern.writeChat(name, messages);
      await page.evaluate(async (name) => {
        const { characters, characterId, selectCharacterById } = SillyTavern.getContext();
        const seraphina = characters.findIndex((character) => character.name === 'Seraphina');
        if (Number(characterId) !== seraphina) await selectCharacterById(seraphina);
        await SillyTavern.getContext().openCharacterChat(name);
      }, name);
    },
    send: (text) => generate(() => type('#send_textarea', text).then(() => click('#send_but'))),
    swipe: () => generate(() => click('.last_mes .swipe_right')),
    regenerate: () => generate(() => click('#option_regenerate')),
    /** With the app's own editor. */
    async edit(index, text) {
      await command(`/chat-jump ${index}`);
      await click(`.mes[mesid="${index}"] .mes_edit`);
      await until(() => document.querySelector('#curEditTextarea'));
      await type('#curEditTextarea', text);
      await click(`.mes[mesid="${index}"] .mes_edit_done`);
      await until(() => !document.querySelector('#curEditTextarea'));
      await page.evaluate(() => SillyTavern.getContext().saveChat());
    },
    /** `custom` is chat completion and `generic` is text completion. */
    async useApi(api) {
      await command(`/api quiet=true ${api}`);
      await connected();
    },
  };
}
