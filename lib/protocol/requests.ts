import type { Character } from '../cast';
import { InputError } from '../errors';
import type { MarkAction } from '../memory/actions';
import type { SettingName, Settings } from '../memory/settings';
import type { ImportTally, NotesImport } from '../memory/waiting/import';
import { broadcast, send } from '../platform/messaging';
import { failure, remote } from '../platform/rpc';
import type { SpendingRecord } from '../store/records';
import type { Passage } from '../story/passage';
import type { FactsView, FactsWanted } from './facts-view';
import type { NotesWanted, WaitingNotesView } from './notes-view';
import type { SummarisedMessage } from './page';
import type {
  BackupView,
  ExportedFile,
  ExportFormat,
  FormerView,
  ImportResult,
  LeftOutView,
  LibraryItem,
  NodeView,
  PassageView,
  ReadingView,
  RebuildPreview,
  Receipt,
  SearchHit,
  SettingsView,
  SiteModelView,
  StoryView,
  TabView,
  TimelineView,
} from './views';

type Of = { story: string };

/**
 * All that the extension's own pages can ask of the background worker. Any other sender is refused.
 * A request that cannot be met rejects with an `InputError`.
 */
export interface Requests {
  tab(data: { tabId: number }): TabView;
  /** Undefined once the story is forgotten. */
  story(data: Of): StoryView | undefined;
  timeline(data: Of): TimelineView;
  /** The first `count` of them, or as many more as it takes to reach one whose key is in `path`. */
  children(data: Of & { key: string; count?: number; path?: string[] }): NodeView[];
  passages(data: Of & { from: number; to: number }): PassageView[];
  leftOut(data: Of & { count: number }): LeftOutView;
  search(data: Of & { query: string }): SearchHit[];
  facts(data: Of & FactsWanted): FactsView;
  waitingNotes(data: Of & NotesWanted): WaitingNotesView;
  importNotes(data: Of & { file: NotesImport }): ImportTally;
  /** From the story's open page. */
  summarisedMessages(data: Of): SummarisedMessage[];
  cast(data: Of): Character[];
  /** The lines that the writer said are not true. */
  blocked(data: Of): { id: string; text: string }[];
  /** What the last turn was given. */
  receipt(data: Of): Receipt | undefined;
  /** The memory as it would be sent now: for Copy Memory and the sample. */
  memory(data: Of & { query?: string }): Receipt;

  /** Without a story, the global defaults. */
  settings(data: Partial<Of>): SettingsView;
  /** `set` is checked whole, and nothing changes if any of it is bad. `reset` goes back to the default. */
  changeSettings(data: Partial<Of> & { set?: Partial<Settings>; reset?: SettingName[] }): SettingsView;
  /** Stops or resumes all summarising. Resuming also tries a failed engine again at once. */
  pause(data: { paused: boolean }): void;

  act(data: Of & { action: MarkAction }): void;
  reverseCut(data: Of): void;
  /** `all` redoes every summary, and otherwise only the outdated and the rejected. */
  previewRebuild(data: Of & { all: boolean }): RebuildPreview;
  rebuild(data: Of & { all: boolean }): void;
  history(data: Of): FormerView[];
  backups(data: Of): BackupView[];
  restore(data: Of & { backup: number }): void;
  resetTracking(data: Of): void;
  /** Puts the story `from` before this one, as its past. */
  continueFrom(data: Of & { from: string }): void;
  undoContinue(data: Of & { from: string }): void;
  /** Undefined once the story is forgotten. */
  title(data: Of): string | undefined;
  /** The tab's story is really `story`, or a new one if that is absent. */
  correctMatch(data: { tabId: number; story?: string }): void;
  importSiteSummary(data: Of): void;

  library(): LibraryItem[];
  forget(data: Of): void;
  /** An empty name follows the site or file again. */
  rename(data: Of & { name: string }): void;
  /** For `importFile` in transfer.ts, which makes the address. A story's leads to it as read, in JSON. */
  importStory(data: { url: string; olderPartOf?: string }): ImportResult;
  importBackup(data: { name: string; url: string }): ImportResult;
  exportMemory(data: Of & { format: ExportFormat }): ExportedFile;
  /** For `exportBackup` in transfer.ts. Saves all that is waiting; a story that is not on disk comes back as text. */
  prepareBackup(data: Partial<Of>): string | undefined;

  /** A site's model needs the `story` whose page reaches it. */
  readingTest(data: Partial<Of> & { model: string }): ReadingView;
  /** Starts the test, or starts it again, and returns at once. Choosing a model for an open story starts it too. */
  takeReadingTest(data: Partial<Of> & { model: string }): void;
  useAnyway(data: Partial<Of> & { model: string; use: boolean }): void;
  /** Tries a model again at once after a fault, even one that was given up on. */
  retryModel(data: Partial<Of> & { model: string }): void;

  spending(): Omit<SpendingRecord, 'agreed'>;
  setDailyCap(data: { tokens: number }): void;
  /** Lets the story's paid model do the work that waits now, outside the daily cap. */
  agreeToSpend(data: Of): void;

  siteModels(data: Of): SiteModelView[];
  /** Agreeing also makes it this story's model; withdrawing takes it off. `provider` is the one that the writer was shown. */
  agreeToSiteModel(data: Of & { model: string; provider?: string; agreed: boolean }): void;
  /** The popup does not offer this story a model again. */
  declineModel(data: Of): void;
  /** Makes it the default model. If another is working, that goes on until this one has passed the reading test. */
  chooseModel(data: { model: string }): void;
  /** The model that is so waiting to take over. */
  nextModel(): string | undefined;
  allowField(data: { origin: string; allowed: boolean; inPrivate?: boolean }): void;
  /** Plain text for a bug report, with no story text, title, name or key in it. */
  supportReport(data: { tabId?: number }): string;

  /** Opens the welcome page's sample story, or replaces its text, and returns its id. To undo, send the earlier text. */
  sample(data: { title: string; passages: Passage[]; window: number }): string;
}

export type Handlers = {
  [Name in keyof Requests]: (data: Parameters<Requests[Name]>[0]) => Promise<ReturnType<Requests[Name]>>;
};

const library = remote<Handlers>(
  async (call) => (await send('library', call)) ?? failure(new InputError('extension.restarting')),
);

export function ask<Type extends keyof Requests>(
  ...[type, data]: [Type, ...Parameters<Requests[Type]>]
): Promise<ReturnType<Requests[Type]>> {
  return library[type](data);
}

/** What may have changed: these stories, or anything at all. Views are then worth asking for again. */
export const { announce: announceChange, listen: onChange } = broadcast<{ stories: string[] | 'all' }>(
  'erstwhile-changes',
);
