import { Dexie, type DexieOptions, type Table } from 'dexie';
import { InputError } from '../errors';
import {
  type ActivityRecord,
  type BackupRecord,
  type ChunkRecord,
  type DraftsRecord,
  FORMAT_VERSION,
  type Preferences,
  type ReadingRecord,
  type StoryRecord,
  type SummaryRecord,
} from './records';
import { upgradeDatabase } from './upgrade';
import type { VectorRecord } from './vectors';

const NO_PREFERENCES: Preferences = {
  settings: {},
  paused: false,
  consents: [],
  unfinished: [],
  spans: {},
  models: {},
};

/** The database. The other files of this room are the ways to read and write it. */
export class Store extends Dexie {
  declare stories: Table<StoryRecord, string>;
  declare chunks: Table<ChunkRecord, [story: string, index: number]>;
  declare summaries: Table<SummaryRecord, [origin: string, key: string]>;
  declare drafts: Table<DraftsRecord, string>;
  declare vectors: Table<VectorRecord, [story: string, key: string]>;
  declare backups: Table<BackupRecord, number>;
  declare activity: Table<ActivityRecord, string>;
  declare readings: Table<ReadingRecord, [address: string, model: string]>;
  declare preferences: Table<Preferences, 'all'>;

  constructor(options?: DexieOptions) {
    // An edit that was reported saved must outlast a power cut.
    super('erstwhile', { chromeTransactionDurability: 'strict', cache: 'disabled', ...options });
    this.version(1).stores({
      stories: 'id, origin, [origin+source]',
      chunks: '[story+index], story',
      summaries: '[origin+key], [origin+first+key], *stories',
      drafts: 'story',
      backups: '++id, story',
      ledgers: 'story',
      readings: '[result.address+result.model], id',
      preferences: '',
    });
    this.version(FORMAT_VERSION)
      .stores({ ledgers: null, activity: 'story', vectors: '[story+key], story, key' })
      .upgrade(upgradeDatabase);
    // Left to itself, Dexie opens a newer database and lets old code write to it.
    this.on(
      'ready',
      () => {
        if (this.backendDB().version < (FORMAT_VERSION + 1) * 10) return;
        throw new InputError('store.newer');
      },
      true,
    );
  }

  /** Runs `work` whole or not at all. */
  atomically<T>(work: () => Promise<T>): Promise<T> {
    return this.transaction('rw', this.tables, work);
  }

  async readPreferences(): Promise<Preferences> {
    return { ...NO_PREFERENCES, ...(await this.preferences.get('all')) };
  }

  changePreferences(change: (now: Preferences) => Partial<Preferences>): Promise<Preferences> {
    return this.transaction('rw', this.preferences, async () => {
      const now = await this.readPreferences();
      const next = { ...now, ...change(now) };
      await this.preferences.put(next, 'all');
      return next;
    });
  }
}

/** Browsers report a full disk as such, or as an abort with that inside. */
export function isDiskFull(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return error.name === 'QuotaExceededError' || ('inner' in error && isDiskFull(error.inner));
}
