import { InputError } from '../errors';
import { identifyStory } from '../library/identify';
import { addBackupFile, addStoryFile, keyFile } from '../library/imports';
import { act, listBackups, previewRebuild, restore } from '../library/maintenance';
import { chooseModel, nextModel } from '../library/next-model';
import { continueFrom, supplyOlderPart, undoContinue } from '../library/past';
import { changeSettings, settingsView } from '../library/settings';
import { adoptSharedSummaries } from '../library/shared-summaries';
import { importNotes } from '../memory/waiting/import';
import type { Handlers } from '../protocol/requests';
import { readBackupFile, writeBackupFile } from '../store/backup-file';
import { SAMPLE_ORIGIN } from '../store/records';
import { listStories } from '../store/stories';
import { LONGEST_NAME, nameOf } from '../store/story-name';
import type { FileStory } from '../story/files';
import { tidyParagraph } from '../story/files/tidy';
import { selectStory } from '../story/hidden';
import { keyPassage } from '../story/passage';
import { preview, receiptView } from '../story-state/receipts';
import { castView } from '../views/cast';
import { factsView } from '../views/facts';
import { historyView } from '../views/history';
import { leftOutView } from '../views/left-out';
import { waitingNotesView } from '../views/notes';
import { search } from '../views/search';
import { readingView } from '../views/story';
import { childrenView, exportOf, passagesView, timelineView } from '../views/timeline';
import type { Background } from './background';
import { draftsConsent, fieldConsent } from './consent';
import type { PageConnection } from './page-connection';
import { fullStoryView, tabView } from './page-views';
import { agreeToSiteModel, siteModelViews } from './site-models';
import { supportReport } from './support-report';

/** What the answers need of the browser. */
export interface Surroundings {
  /** The page in a tab, once it has said what it shows. */
  pageIn(tabId: number): Promise<PageConnection | undefined>;
  read(url: string): Promise<Blob>;
  about: { version: string; browser: string };
}

/** The answer to each request of the extension's own pages. */
export function handlersOf(background: Background, { pageIn, read, about }: Surroundings): Handlers {
  const { library, consents } = background;
  const get = (id: string) => library.get(id);
  const toView = (id: string) => get(id).then((story) => story.planned());
  const maybe = async (id?: string) => (id === undefined ? undefined : get(id));

  async function sessionOf({ model, story }: { model: string; story?: string }) {
    const session = library.session(model, await maybe(story));
    await session?.loaded;
    return session;
  }

  return {
    tab: async ({ tabId }) => tabView(background, await pageIn(tabId)),
    async story({ story: id }) {
      if (!(await library.find(id))) return undefined;
      const story = await toView(id);
      // No page readies a file's recall, and its share of the budget is on show.
      void story.warm();
      return fullStoryView(background, story);
    },
    timeline: async ({ story }) => timelineView(await toView(story)),
    async children({ story: id, key, count, path }) {
      const story = await get(id);
      return story.drafts.inSlices(() => childrenView(story, key, count, path));
    },
    passages: async ({ story, from, to }) => passagesView(await get(story), from, to),
    leftOut: async ({ story, count }) => leftOutView(await get(story), count),
    search: async ({ story, query }) => search(await toView(story), query),
    facts: async ({ story, ...wanted }) => factsView(await toView(story), wanted),
    waitingNotes: async ({ story, ...wanted }) => waitingNotesView(await toView(story), wanted),
    async importNotes({ story: id, file }) {
      const story = await get(id);
      const { marks, tally } = importNotes(file, story.input, Date.now());
      await story.commit({ type: 'marks-changed', marks });
      return tally;
    },
    async summarisedMessages({ story }) {
      const messages = await background.pageOf(await get(story))?.summarisedMessages();
      if (!messages) throw new InputError('notes.noPage');
      return messages;
    },
    cast: async ({ story }) => castView(await get(story)),
    blocked: async ({ story }) => (await get(story)).state.marks.blocked.map(({ id, text }) => ({ id, text })),
    receipt: async ({ story }) => receiptView(await get(story)),
    async memory({ story: id, query }) {
      const story = await toView(id);
      await story.warm();
      if (query) await story.recaller.typed(query);
      return preview(story, query);
    },

    settings: async ({ story }) => settingsView(library, await maybe(story)),
    async changeSettings({ story: id, ...change }) {
      const story = await maybe(id);
      await changeSettings(library, story, change);
      return settingsView(library, story);
    },
    async pause({ paused }) {
      await library.changePreferences(() => ({ paused }));
      library.scheduler.pause(paused);
      if (!paused) await library.flush();
    },

    act: async ({ story, action }) => act(library, await get(story), action),
    reverseCut: async ({ story }) => (await get(story)).commit({ type: 'cut-reversed' }),
    previewRebuild: async ({ story, all }) => previewRebuild(await get(story), all),
    async rebuild({ story: id, all }) {
      const story = await get(id);
      await act(library, story, { type: 'rebuild', all });
      // The writer was shown its tokens before they confirmed.
      await library.scheduler.agree(story);
    },
    history: async ({ story }) => historyView((await get(story)).state.marks),
    backups: async ({ story }) => listBackups(await get(story)),
    restore: async ({ story, backup }) => restore(library, await get(story), backup),
    resetTracking: async ({ story }) => act(library, await get(story), { type: 'reset-tracking' }),
    continueFrom: async ({ story, from }) => continueFrom(await get(story), await get(from)),
    undoContinue: async ({ story, from }) => undoContinue(library, await get(story), from),
    async title({ story }) {
      const open = library.stories.find(({ id }) => id === story);
      return (open?.state ?? (await library.store.stories.get(story)))?.title;
    },
    async correctMatch({ tabId, story }) {
      const [page, other] = [await pageIn(tabId), await maybe(story)];
      if (!page?.story) throw new InputError('story.noneInTab');
      await page.inOrder(() => page.binding.correct(page.copy, other));
    },
    async importSiteSummary({ story: id }) {
      const story = await get(id);
      const page = background.pageOf(story);
      if (!page?.info.ownSummary) throw new InputError('story.noSiteSummary');
      const { text, upTo } = page.info.ownSummary;
      const onPage = page.positionsIn(story);
      await act(library, story, {
        type: 'import-summary',
        text,
        to: story.state.passages.filter((_, at) => onPage(at) < upTo).length,
      });
    },

    async library() {
      await library.flush();
      return (await listStories(library.store))
        .filter(({ origin, length }) => origin !== SAMPLE_ORIGIN && length > 0)
        .map(({ id, title, name, origin, length: passages, updatedAt, bytes }) => {
          const open = background.pages.some((page) => page.story?.id === id);
          return { id, title: nameOf({ title, name }), origin, passages, updatedAt, open, bytes };
        })
        .sort((a, b) => b.updatedAt - a.updatedAt);
    },
    forget: ({ story }) => background.forget(story),
    async rename({ story, name }) {
      const renamed = await library.get(story);
      await renamed.commit({ type: 'renamed', name: tidyParagraph(name).slice(0, LONGEST_NAME) });
    },
    async importBackup({ name, url }) {
      const blob = await read(url);
      const file = await readBackupFile(name, blob);
      await addBackupFile(library, file);
      await Promise.all(background.pages.map((page) => page.inOrder(() => page.sync())));
      return { kind: 'backup', stories: file.stories.length, summaries: file.summaries.length };
    },
    async importStory({ url, olderPartOf }) {
      const file: FileStory = JSON.parse(await (await read(url)).text());
      const story = await maybe(olderPartOf);
      if (!story) return { kind: 'story', story: (await addStoryFile(library, file.source, file)).id };
      const { partial = false } = background.pageOf(story)?.binding.heading ?? {};
      await supplyOlderPart(story, (await keyFile(file))(story.settings).passages, partial);
      await adoptSharedSummaries(story);
      return { kind: 'story', story: story.id };
    },
    exportMemory: async ({ story, format }) => exportOf(await toView(story), format),
    async prepareBackup({ story: id }) {
      const story = await maybe(id);
      await library.flush();
      return story && story.store !== library.store ? writeBackupFile(story.store, id) : undefined;
    },

    async readingTest(data) {
      const session = await sessionOf(data);
      if (!session) return { state: 'untested' };
      // The worker may have been stopped in the middle of the chosen model's test.
      if (!session.reading && !session.requested && !session.fault && data.model === library.globalSettings.model)
        session.request({ again: false });
      return readingView(session);
    },
    takeReadingTest: async (data) => (await sessionOf(data))?.request({ again: true }),
    useAnyway: async (data) => (await sessionOf(data))?.useAnyway(data.use),
    retryModel: async (data) => (await sessionOf(data))?.request({ again: false }),

    spending: async () => library.scheduler.spending.record,
    async setDailyCap({ tokens }) {
      await library.scheduler.spending.setCap(tokens);
      library.changed();
    },
    agreeToSpend: async ({ story }) => library.scheduler.agree(await get(story)),

    siteModels: async ({ story }) => siteModelViews(background, await get(story)),
    agreeToSiteModel: async ({ story, ...answer }) => agreeToSiteModel(background, await get(story), answer),
    declineModel: async ({ story }) => consents.set((await get(story)).store, draftsConsent(story), true),
    chooseModel: ({ model }) => chooseModel(library, model),
    nextModel: async () => nextModel(library),
    async allowField({ origin, allowed, inPrivate }) {
      const store = inPrivate ? library.privateStore : library.store;
      if (store) await consents.set(store, fieldConsent(origin), allowed);
    },
    supportReport: async ({ tabId }) =>
      supportReport(background, about, tabId === undefined ? undefined : await pageIn(tabId)),

    async sample({ title, passages: text, window }) {
      const passages = text.map(keyPassage);
      const { story } = await identifyStory(library, {
        store: library.store,
        origin: SAMPLE_ORIGIN,
        id: 'sample',
        select: () => selectStory(passages, [], 'ignore'),
      });
      await story.commit({
        type: 'text-replaced',
        title,
        passages,
        trimmed: 0,
        settings: { ...story.state.settings, window },
      });
      return story.id;
    },
  };
}
