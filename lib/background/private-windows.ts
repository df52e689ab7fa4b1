import { browser } from 'wxt/browser';
import { type BackupFile, readBackupFile, writeBackupFile } from '../store/backup-file';
import { importBackup } from '../store/import-backup';
import { storeInMemory } from '../store/in-memory';
import type { Store } from '../store/store';
import type { Background } from './background';

const KEY = 'privateWindows';
const KEEP_AFTER_MS = 2000;

interface Kept {
  file: string;
  consents: string[];
}

/**
 * The stories of private windows. They are in a store of their own, in memory, and outlast the worker's sleep in
 * session storage, which is never written to disk. All of it goes when the last private window closes.
 */
export class PrivateWindows {
  #store?: Promise<Store>;
  #keeping?: ReturnType<typeof setTimeout>;

  constructor(private readonly background: Background) {
    background.library.onChange((story) => {
      const store = background.library.privateStore;
      if (store && (!story || story.store === store))
        this.#keeping ??= setTimeout(() => void this.#keep(store), KEEP_AFTER_MS);
    });
  }

  store(): Promise<Store> {
    this.#store ??= this.#open();
    return this.#store;
  }

  /** Firefox for Android has private tabs and no windows. It may still list the tab that is closing. */
  async forgetIfClosed(closedTab?: number): Promise<void> {
    const open = await (closedTab === undefined ? browser.windows.getAll() : browser.tabs.query({}));
    if (open.some(({ id, incognito }) => incognito && id !== closedTab)) return;
    const { library, consents } = this.background;
    for (const story of library.stories) if (story.store !== library.store) library.drop(story);
    library.privateStore = undefined;
    consents.inPrivate = [];
    this.#store = undefined;
    await browser.storage.session.remove(KEY);
    library.changed();
  }

  async #open(): Promise<Store> {
    const store = storeInMemory();
    const kept = (await browser.storage.session.get(KEY))[KEY] as Kept | undefined;
    if (kept) await importBackup(store, await readBackupFile(KEY, new Blob([kept.file])));
    this.background.consents.inPrivate = kept?.consents ?? [];
    this.background.library.privateStore = store;
    return store;
  }

  async #keep(store: Store): Promise<void> {
    this.#keeping = undefined;
    const put = async (file: string) => {
      const kept: Kept = { file, consents: this.background.consents.inPrivate };
      if (this.background.library.privateStore === store) await browser.storage.session.set({ [KEY]: kept });
    };
    const file = await writeBackupFile(store);
    // Session storage is small. The text can be read from the pages again, and the writer's edits cannot.
    await put(file).catch(() => put(withoutText(file)));
  }
}

function withoutText(file: string): string {
  const { stories, ...rest }: BackupFile = JSON.parse(file);
  return JSON.stringify({
    ...rest,
    stories: stories.map((story) => ({ ...story, passages: [], trimmed: 0, cut: undefined, backups: [] })),
  });
}
