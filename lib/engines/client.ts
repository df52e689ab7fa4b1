import { InputError } from '../errors';
import { send } from '../platform/messaging';
import { failure, remote } from '../platform/rpc';
import { isOnThisMachine, serverAddress } from './address';
import { askPermission } from './data-consent';
import { EngineError } from './engine';
import type { Picker } from './picker';
import type { ModelActions, ModelsView } from './view';
import { announceChange, onAnnouncement } from './wire';

const picker = remote<Picker>(
  async (call) => (await send('model-picker', call)) ?? failure(new InputError('extension.restarting')),
  { EngineError },
);

/** The page that copies a file holds a lock, which the browser lets go if the page is closed halfway. */
const COPYING = 'copying ';

export async function isBeingCopied(id: string): Promise<boolean> {
  const { held = [] } = await navigator.locks.query();
  return id.startsWith('file:') && held.some(({ name }) => name === COPYING + id.slice(id.indexOf('/') + 1));
}

/** The model picker's actions, for the extension's own pages. */
export const models: ModelActions = {
  findOnHuggingFace: picker.findOnHuggingFace,
  download: picker.download,
  cancel: picker.cancel,
  remove: picker.remove,
  refreshServer: picker.refreshServer,
  removeServer: picker.removeServer,
  benchmark: picker.benchmark,
  // A file is too large for a message, so the page that holds it does the copying.
  async addFile(file) {
    const { addFile } = await import('./add-file');
    return navigator.locks.request(COPYING + file.name, () => addFile(file, announceChange)).finally(picker.arrived);
  },
  async addServer(server) {
    const url = serverAddress(server.url);
    // Saving the settings of a server asks again, which shows nothing unless the permission was taken back.
    if (server.consent !== false || isOnThisMachine(url)) await askPermission(url, { withKey: Boolean(server.key) });
    return picker.addServer(server);
  },
  async findServers() {
    await askPermission('http://localhost');
    return picker.findServers();
  },
};

/** Gives the view now and after every change, until the function that it returns is called. */
export function watchModels(listener: (view: ModelsView) => void): () => void {
  let latest = 0;
  async function refresh() {
    const asked = ++latest;
    const view = await picker.view().catch(() => picker.view());
    if (asked === latest) listener(view);
  }
  const stop = onAnnouncement(refresh);
  void refresh();
  return () => {
    latest++;
    stop();
  };
}
