import { PanelRight } from 'lucide-preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { SiteView, StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { Fold } from '../base/fold';
import layout from '../base/layout.module.css';
import { Wordmark } from '../base/wordmark';
import { activeTab, isByTouch, openDashboard, openInTab } from '../pages';
import { MemorySwitch } from '../story/memory-switch';
import { CoverageMeter } from '../story/meter';
import { NeverSent } from '../story/never-sent';
import { LastSent } from '../story/receipt';
import { CopyMemory } from '../story/rescue';
import { StoryNotices } from '../story/story-notices';
import { titleOf } from '../story/story-picker';
import { StatusLine, StoryStatus } from '../story/story-status';
import { useView } from '../use-view';
import { CopyOnOpen } from './copy-on-open';
import { isServerOffer, ModelOffer } from './model-offer';
import styles from './popup.module.css';
import { Companion, NoStory, SiteControls, Unconfirmed } from './site-controls';
import { TouchActions } from './touch-actions';

async function load() {
  const { id, url = '', windowId, incognito } = (await activeTab()) ?? {};
  if (id === undefined || windowId === undefined) throw new Error(i18n.t('popup.noTab'));
  return { tab: { id, url, windowId, incognito }, ...(await ask('tab', { tabId: id })) };
}

export function Popup() {
  const view = useView(load, []);
  if (!view) return <div class={styles.popup} />;
  const { tab, site, story, unreadable, asksForModel } = view;

  async function leaveForDashboard() {
    await openDashboard(tab.windowId, story?.id);
    window.close();
  }

  return (
    <div class={styles.popup}>
      <header class={layout.spread}>
        <Wordmark />
        <Button look="quiet" icon={PanelRight} onClick={leaveForDashboard}>
          {i18n.t('popup.dashboard')}
        </Button>
      </header>
      <main class={layout.stack}>
        <div class={styles.site}>
          <div>
            <h1>{site?.name ?? (tab.url.startsWith('http') ? new URL(tab.url).host : i18n.t('popup.thisPage'))}</h1>
            {story && (
              <p class={layout.empty}>
                <bdi>{titleOf(story)}</bdi>
              </p>
            )}
            <Unconfirmed site={site} />
          </div>
          {story && <MemorySwitch story={story} large />}
        </div>
        {story && site ? (
          <OpenStory story={story} site={site} tab={tab} asks={asksForModel} />
        ) : (
          <NoStory tab={tab} site={site} unreadable={unreadable} />
        )}
      </main>
    </div>
  );
}

interface OpenStoryProps {
  story: StoryView;
  site: SiteView;
  tab: { id: number; url: string };
  asks?: boolean;
}

function OpenStory({ story, site, tab, asks }: OpenStoryProps) {
  const on = story.settings.enabled;
  const notices = story.notices.filter((notice) =>
    on ? !(asks && isServerOffer(notice)) : notice.code === 'forked' && notice.off,
  );
  return (
    <>
      {new URLSearchParams(location.search).has('copy') && <CopyOnOpen story={story.id} />}
      {asks ? (
        <>
          <StatusLine>{i18n.t('status.drafts')}</StatusLine>
          <ModelOffer story={story} />
        </>
      ) : (
        <StoryStatus story={story} tabId={tab.id} />
      )}
      <StoryNotices
        most={2}
        story={{ ...story, notices }}
        tabId={tab.id}
        onImportElsewhere={() => openInTab(story.id)}
      />
      {on && <CoverageMeter coverage={story.coverage} />}
      {on && isByTouch() && <TouchActions story={story.id} tabId={tab.id} />}
      <div class={styles.folds}>
        <Fold title={i18n.t('receipt.title')}>
          <LastSent story={story.id} />
          <CopyMemory story={story.id} />
        </Fold>
        <NeverSent story={story.id} />
        <Fold title={i18n.t('nav.settings')} aside={i18n.t(`option.${story.settings.method}`)}>
          <Settings story={story} />
        </Fold>
        <Companion site={site} />
        <Fold title={i18n.t('site.title')}>
          <SiteControls tab={tab} site={site} />
        </Fold>
      </div>
    </>
  );
}

/** The form is most of the popup's code, so it is fetched only when opened. */
function Settings({ story }: { story: StoryView }) {
  const form = useView(() => import('./quick-settings'), []);
  return form && <form.QuickSettings story={story} />;
}
