import { ExternalLink } from 'lucide-preact';
import type { ComponentChildren } from 'preact';
import browser from 'webextension-polyfill';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { StoryView, TabView } from '../../protocol/views';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { Wordmark } from '../base/wordmark';
import { Benchmark } from '../models/benchmark';
import { ModelPicker } from '../models/model-picker';
import { Spending } from '../models/spending';
import { useModels } from '../models/use-models';
import { openInTab } from '../pages';
import { SettingsForm } from '../settings/settings-form';
import { useScope } from '../settings/use-scope';
import { titleOf } from '../story/story-picker';
import { useView } from '../use-view';
import styles from './dashboard.module.css';
import { Library } from './library';
import { Links, PAGES } from './links';
import { namedStory, useActiveTabId, useHeld, useSection } from './route';
import { StoryPage } from './story-page';

async function findStory(tabId?: number): Promise<TabView | undefined> {
  if (namedStory !== undefined) return { story: await ask('story', { story: namedStory }) };
  return tabId === undefined ? undefined : ask('tab', { tabId });
}

export function Dashboard() {
  const section = useSection();
  const activeId = useActiveTabId();
  const tabId = namedStory === undefined ? activeId : undefined;
  const view = useHeld(useView(() => findStory(tabId), [tabId], namedStory));
  const inPanel = useView(async () => !(await browser.tabs.getCurrent()), []);
  const page = PAGES.find((name) => name === section) ?? 'story';
  const story = view?.story;

  return (
    <div class={styles.frame}>
      <header class={styles.bar}>
        <Wordmark />
        <nav aria-label={i18n.t('dashboard.pages')}>
          <Links names={['story', ...PAGES]} current={page} />
        </nav>
        {inPanel && (
          <Button
            look="quiet"
            icon={ExternalLink}
            label={i18n.t('dashboard.fullTab')}
            onClick={() => openInTab(story?.id, section)}
          />
        )}
      </header>
      <main class={layout.stack}>
        {page === 'story' && inPanel && namedStory !== undefined && (
          <a href="/sidepanel.html">{i18n.t('dashboard.follow')}</a>
        )}
        {page === 'story' && story && (
          <StoryPage key={story.id} story={story} site={view.site} section={section} tabId={tabId} />
        )}
        {page === 'story' && view && !story && (
          <Page name="story">
            <p class={layout.empty}>
              {namedStory === undefined ? i18n.t('dashboard.noStory') : i18n.t('dashboard.forgotten')}
            </p>
            <a href="#library">{i18n.t('dashboard.openLibrary')}</a>
          </Page>
        )}
        {page === 'library' && (
          <Page name={page}>
            <Library />
          </Page>
        )}
        {page === 'models' && <Models story={story} />}
        {page === 'defaults' && (
          <Page name={page}>
            <p>{i18n.t('dashboard.defaultsAbout')}</p>
            <SettingsForm />
          </Page>
        )}
      </main>
    </div>
  );
}

function Page({ name, children }: { name: 'story' | (typeof PAGES)[number]; children: ComponentChildren }) {
  return (
    <div class={`${styles.column} ${layout.stack}`}>
      <h1>{i18n.t(`nav.${name}`)}</h1>
      {children}
    </div>
  );
}

function Models({ story }: { story?: StoryView }) {
  const view = useModels();
  return (
    <Page name="models">
      {story && <OwnModel story={story} />}
      <div class={layout.loose}>
        <ModelPicker view={view} story={story?.id} />
        <Spending />
        {view && <Benchmark view={view} />}
      </div>
    </Page>
  );
}

/** Choosing a model here would otherwise seem to do nothing to the story that the writer came from. */
function OwnModel({ story }: { story: StoryView }) {
  const scope = useScope(story);
  if (scope?.own.model === undefined) return null;
  return (
    <Notice>
      <p>{i18n.t('models.own', { title: titleOf(story) })}</p>
      <Button onClick={() => scope.reset('model')}>{i18n.t('models.follow')}</Button>
    </Notice>
  );
}
