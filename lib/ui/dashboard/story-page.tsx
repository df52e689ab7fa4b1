import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { SiteView, StoryView } from '../../protocol/views';
import { formatCount } from '../base/format';
import layout from '../base/layout.module.css';
import { optionLabel } from '../settings/setting-words';
import { SettingsForm } from '../settings/settings-form';
import { MemorySwitch } from '../story/memory-switch';
import { TokenMeter } from '../story/meter';
import { NextTurn } from '../story/next-turn';
import { LastSent } from '../story/receipt';
import { CopyMemory } from '../story/rescue';
import { StoryNotices } from '../story/story-notices';
import { originName, titleOf } from '../story/story-picker';
import { StoryStatus } from '../story/story-status';
import { useView, useWatch } from '../use-view';
import { Cast } from './cast';
import styles from './dashboard.module.css';
import { Facts } from './facts';
import { LeftOut } from './left-out';
import { Links, SECTIONS } from './links';
import { Maintenance } from './maintenance';
import { Notes } from './notes';
import { Part } from './part';
import { StoryMap } from './story-map';
import { Timeline } from './timeline';

interface Props {
  story: StoryView;
  site?: SiteView;
  section: string;
  tabId?: number;
}

export function StoryPage({ story, site, section, tabId }: Props) {
  useWatch(story.id);
  const timeline = useView(() => ask('timeline', { story: story.id }), [], story.id);
  const current = SECTIONS.find((name) => name === section) ?? 'timeline';
  const facts = [
    site?.name ?? originName(story.origin),
    formatCount('turns', story.coverage.turns),
    optionLabel(story.settings.method),
  ];

  return (
    <div class={styles.story}>
      <div class={layout.stack}>
        <div class={styles.heading}>
          <div class={layout.tight}>
            <h1>
              <bdi>{titleOf(story)}</bdi>
            </h1>
            <small>{facts.join(' · ')}</small>
          </div>
          <MemorySwitch story={story} />
        </div>
        <StoryStatus story={story} tabId={tabId} />
        <StoryNotices story={story} tabId={tabId} />
        <StoryMap runs={timeline?.map ?? []} coverage={story.coverage} />
        <TokenMeter tokens={story.tokens} />
      </div>
      <div class={layout.stack}>
        <nav class={styles.sections} aria-label={i18n.t('dashboard.sections')}>
          <Links names={SECTIONS} current={current} />
        </nav>
        {current === 'timeline' && timeline && <Timeline story={story} view={timeline} />}
        {current === 'notes' && timeline && <Notes story={story} view={timeline} />}
        {current === 'facts' && <Facts key={story.id} story={story} />}
        {current === 'cast' && <Cast story={story.id} />}
        {current === 'receipt' && <Receipts story={story.id} />}
        {current === 'settings' && (
          <>
            <p>{i18n.t('dashboard.settingsAbout')}</p>
            <SettingsForm story={story} />
          </>
        )}
        {current === 'maintenance' && <Maintenance story={story} tabId={tabId} />}
      </div>
    </div>
  );
}

function Receipts({ story }: { story: string }) {
  return (
    <div class={layout.loose}>
      <Part title={i18n.t('receipt.title')}>
        <LastSent story={story} />
      </Part>
      <Part title={i18n.t('receipt.next')}>
        <CopyMemory story={story} />
        <NextTurn story={story} />
      </Part>
      <LeftOut story={story} />
    </div>
  );
}
