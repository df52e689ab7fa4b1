import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { cachePath } from '../../scripts/cache';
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
function settingsFor(model: { url: string; origin: string }, profiles: object[]) {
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
const message = (given: string | object, index: number) => ({
  name: index % 2 ? 'Seraphina' : 'User',
  is_user: index % 2 === 0,
  is_system: false,
  send_date: '2027-01-01T10:00:00.000Z',
  extra: {},
  ...(typeof given === 'string' ? { mes: given } : given),
});

/** The real SillyTavern on loopback, with fresh data and a mock story model. `profiles` are connection profiles. */
export async function startSillyTavern({ profiles = [] as object[] } = {}) {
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
  const chatFile = (name: string) => join(chats, `${name}.jsonl`);

  return {
    url: `${server.origin}/`,
    model,
    /** The user's folder. */
    user,
    chatFile,
    writeChat(name: string, messages: (string | object)[], file = chatFile(name)) {
      const header = {
        chat_metadata: { integrity: crypto.randomUUID() },
        user_name: 'unused',
        character_name: 'unused',
      };
      writeFileSync(file, [header, ...messages.map(message)].map((line) => JSON.stringify(line)).join('\n'));
    },
    /** The messages as they are on disk. */
    readChat: (name: string) =>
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

export type Tavern = Awaited<ReturnType<typeof startSillyTavern>>;
export { visitSillyTavern } from './sillytavern-page';
