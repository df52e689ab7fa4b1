import { checkBackupSize, isBackupFile, parseBackupFile, writeBackupFile } from '../../store/backup-file';
import { SAMPLE_ORIGIN } from '../../store/records';
import { mapInSpells } from '../../store/spells';
import { listStories } from '../../store/stories';
import { readStory } from '../../story/files';
import { decodeBlob } from '../../story/files/saved';
import { InputError } from '../../story/input-error';
import { checkStorySize } from '../../story/limits';
import { keyPassage } from '../../story/passage';
import { changeSettings, settingsView } from '../changing-settings';
import { gather } from '../gathering';
import { addBackupFile, addStoryFile } from '../importing';
import { act, listBackups, previewRebuild, restore } from '../maintenance';
import { meet } from '../meeting';
import type { Requests } from '../messages';
import { continueFrom, reverseLastCut, supplyOlderPart } from '../past';
import { planned } from '../planning-ahead';
import { preview, receiptView } from '../receipts';
import { search } from '../search';
import { readingView } from '../story-view';
import { childrenView, exportOf, passagesView, timelineView } from '../tree-views';
import { fieldConsent, modelConsent } from './consent';
import { type Hub, siteModelId } from './hub';
import type { Page } from './page';
import { fullStoryView, siteModelViews, tabView } from './page-views';
import { supportReport } from './support-report';

export type Answers = {
  [Name in keyof Requests]: (data: Parameters<Requests[Name]>[0]) => Promise<ReturnType<Requests[Name]>>;
};

/** What the answers need of the browser. */
export interface Surroundings {
  /** The page in a tab, once it has said what it shows. */
  pageIn(tabId: number): Promise<Page | undefined>;
  read(url: string): Promise<Blob>;
  about: { version: string; browser: string };
}

/** The answer to each request of the extension's own pages. */
export function answersOf(hub: Hub, { pageIn, read, about }: Surroundings): Answers {
  const { library, consents } = hub;
  const get = (id: string) => library.get(id);
  const toView = (id: string) => get(id).then(planned);
  const maybe = async (id?: string) => (id === undefined ? undefined : get(id));

  async function laneOf({ model, story }: { model: string; story?: string }) {
    const lane = library.lane(model, await maybe(story));
    await lane?.loaded;
    return lane;
  }

  return {
    tab: async ({ tabId }) => tabView(hub, await pageIn(tabId)),
    async story({ story: id }) {
      if (!(await library.find(id))) return undefined;
      const story = await toView(id);
      // No page readies a file's recall, and its share of the budget is on show.
      void story.warm();
      return fullStoryView(hub, story);
    },
    timeline: async ({ story }) => timelineView(await toView(story)),
    async children({ story: id, key, count, path }) {
      const story = await get(id);
      return story.memo.inSpells(() => childrenView(story, key, count, path));
    },
    passages: async ({ story, from, to }) => passagesView(await get(story), from, to),
    search: async ({ story, query }) => search(await toView(story), query),
    cast: async ({ story }) => (await get(story)).cast(),
    receipt: async ({ story }) => receiptView(await get(story)),
    async memory({ story: id, query }) {
      const story = await toView(id);
      await story.warm();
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

    act: async ({ story, action }) => act(await get(story), action),
    reverseCut: async ({ story }) => reverseLastCut(await get(story)),
    previewRebuild: async ({ story, all }) => previewRebuild(await get(story), all),
    rebuild: async ({ story, all }) => act(await get(story), { type: 'rebuild', all }),
    backups: async ({ story }) => listBackups(await get(story)),
    restore: async ({ story, backup }) => restore(await get(story), backup),
    resetTracking: async ({ story }) => act(await get(story), { type: 'reset-tracking' }),
    continueFrom: async ({ story, from }) => continueFrom(await get(story), await get(from)),
    async correctMatch({ tabId, story }) {
      const [page, other] = [await pageIn(tabId), await maybe(story)];
      if (!page?.story) throw new InputError('There is no story in that tab.');
      await page.inOrder(() => page.binding.correct(page.copy, other));
    },
    async importSiteSummary({ story: id }) {
      const story = await get(id);
      const page = hub.pageOf(story);
      if (!page?.facts.ownSummary) throw new InputError('The site has no summary of its own for this story.');
      const { text, upTo } = page.facts.ownSummary;
      const { length } = story.state.passages;
      await act(story, { type: 'import-summary', text, to: Math.min(length, length - page.copy.length + upTo) });
    },

    async library() {
      await library.flush();
      return (await listStories(library.store))
        .filter(({ origin, length }) => origin !== SAMPLE_ORIGIN && length > 0)
        .map(({ id, title, origin, length: passages, updatedAt, bytes }) => {
          const open = hub.pages.some((page) => page.story?.id === id);
          return { id, title, origin, passages, updatedAt, open, bytes };
        })
        .sort((a, b) => b.updatedAt - a.updatedAt);
    },
    forget: ({ story }) => hub.forget(story),
    async importFile({ name, url, olderPartOf }) {
      const blob = await read(url);
      if (isBackupFile(await blob.slice(0, 1000).text())) {
        checkBackupSize(blob.size);
        const file = await parseBackupFile(name, await decodeBlob(blob, name));
        await addBackupFile(library, file);
        return { kind: 'backup', stories: file.stories.length, summaries: file.summaries.length };
      }
      checkStorySize(blob.size);
      const file = readStory(name, new Uint8Array(await blob.arrayBuffer()));
      const story = await maybe(olderPartOf);
      if (!story) return { kind: 'story', story: (await addStoryFile(library, name, file)).id };
      const { partial = false } = hub.pageOf(story)?.binding.heading ?? {};
      await supplyOlderPart(story, await mapInSpells(file.passages, keyPassage), partial);
      await gather(story);
      return { kind: 'story', story: story.id };
    },
    exportMemory: async ({ story, format }) => exportOf(await toView(story), format),
    async prepareBackup({ story: id }) {
      const story = await maybe(id);
      await library.flush();
      return story && story.store !== library.store ? writeBackupFile(story.store, id) : undefined;
    },

    async readingTest(data) {
      const lane = await laneOf(data);
      if (!lane) return { state: 'untested' };
      // The worker may have been stopped in the middle of the chosen model's test.
      if (!lane.reading && !lane.requested && data.model === library.globalSettings.model)
        lane.request({ again: false });
      return readingView(lane);
    },
    takeReadingTest: async (data) => (await laneOf(data))?.request({ again: true }),
    useAnyway: async (data) => (await laneOf(data))?.useAnyway(data.use),

    siteModels: async ({ story }) => siteModelViews(hub, await get(story)),
    async agreeToSiteModel({ story: id, model, agreed }) {
      const story = await get(id);
      const profile = hub.pageOf(story)?.facts.profiles?.find((offered) => siteModelId(offered) === model);
      if (!profile) throw new InputError('The site does not offer that model now. Open the story there first.');
      await consents.set(story.store, modelConsent(story.origin, profile), agreed);
      if (agreed) await changeSettings(library, story, { set: { model } });
      else if (story.settings.model === model) await changeSettings(library, story, { reset: ['model'] });
    },
    async allowField({ origin, allowed, inPrivate }) {
      const store = inPrivate ? library.privateStore : library.store;
      if (store) await consents.set(store, fieldConsent(origin), allowed);
    },
    supportReport: async ({ tabId }) =>
      supportReport(hub, about, tabId === undefined ? undefined : await pageIn(tabId)),

    async sample({ title, passages: text, window }) {
      const passages = text.map(keyPassage);
      const { story } = await meet(library, {
        store: library.store,
        origin: SAMPLE_ORIGIN,
        id: 'sample',
        passages: () => passages,
      });
      await get(story.id);
      await story.change({
        title,
        passages,
        trimmed: 0,
        cut: undefined,
        settings: { ...story.state.settings, window },
      });
      return story.id;
    },
  };
}
