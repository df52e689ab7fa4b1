import { Pause, Play } from 'lucide-preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { Status } from '../../protocol/status';
import type { StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import { formatDuration, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { AfterFailure, Mistake } from '../models/reading-test';
import { SiteModels } from '../models/site-models';
import { useModels } from '../models/use-models';
import { openInTab } from '../pages';
import { tell, useView } from '../use-view';
import { CopyMemory, SupportReport } from './rescue';
import styles from './story.module.css';

const TROUBLE: Status['code'][] = ['cannot-read', 'cannot-deliver', 'disk-full', 'engine-fault'];

function sentenceFor({ status, notices, coverage }: StoryView): string {
  switch (status.code) {
    case 'off':
      return i18n.t('status.off');
    case 'cannot-read':
      return i18n.t('status.cannotRead');
    case 'cannot-deliver':
      if (status.detail === 'missed-turn') return i18n.t('status.missedTurn');
      if (status.detail === 'no-memory-field') return i18n.t('status.noMemoryField');
      return status.detail === 'field-too-small' ? i18n.t('status.fieldTooSmall') : i18n.t('status.cannotDeliver');
    case 'needs-field-consent':
      return i18n.t('status.needsFieldConsent', { field: status.field });
    case 'copy-only':
      return i18n.t('status.copyOnly');
    case 'disk-full':
      return i18n.t('status.diskFull');
    case 'all-in-window':
      return i18n.t('status.allInWindow');
    case 'drafts':
      return i18n.t('status.drafts');
    case 'needs-model-consent':
      return i18n.t('status.needsModelConsent');
    case 'site-model-away':
      return i18n.t('status.siteModelAway');
    case 'testing':
      return i18n.t('status.testing', { model: status.model });
    case 'failed-test':
      return i18n.t('status.failedTest', { model: status.model, right: status.right, asked: status.asked });
    case 'engine-fault':
      return i18n.t(status.gaveUp ? 'status.gaveUp' : 'status.engineFault', { detail: status.detail });
    case 'needs-agreement':
      return i18n.t('status.needsAgreement', { tokens: formatNumber(status.tokens) });
    case 'capped':
      return i18n.t('status.capped', { cap: formatNumber(status.cap) });
    case 'paused':
      return i18n.t('status.paused');
    case 'resting':
      return i18n.t('status.resting');
    case 'summarising':
      return coverage.draft > 0 ? i18n.t('status.summarising') : i18n.t('status.summarisingNoDrafts');
    case 'up-to-date':
      return notices.some(({ code }) => code === 'outdated') ? i18n.t('status.outdated') : i18n.t('status.upToDate');
  }
}

export function StatusLine({ trouble, children }: { trouble?: boolean; children: string }) {
  return (
    <p class={styles.status} data-trouble={trouble || undefined} role="status">
      {children}
    </p>
  );
}

interface Props {
  story: StoryView;
  tabId?: number;
}

/** One sentence on how the story's memory stands, and the next step if there is one. */
export function StoryStatus(props: Props) {
  const { status } = props.story;
  return status.code === 'engine-fault' && status.fault === 'not-downloaded' ? (
    <Absent {...props} />
  ) : (
    <Standing {...props} />
  );
}

/** A model that is still on its way is no fault. */
function Absent(props: Props) {
  const model = useModels()?.models.find(({ id }) => id === props.story.settings.model);
  if (model?.state !== 'downloading') return <Standing {...props} />;
  return (
    <div class={layout.stack}>
      <StatusLine>{i18n.t('status.downloading', { model: model.name })}</StatusLine>
      <progress value={model.received} max={model.bytes} aria-label={model.name} />
    </div>
  );
}

function Standing({ story, tabId }: Props) {
  return (
    <div class={layout.stack}>
      <StatusLine trouble={TROUBLE.includes(story.status.code)}>{sentenceFor(story)}</StatusLine>
      <NextStep story={story} tabId={tabId} />
    </div>
  );
}

function NextStep({ story, tabId }: Props) {
  const { id, status, origin } = story;
  const inPrivate = story.notices.some(({ code }) => code === 'private');
  const chooseModel = () => openInTab(id, 'models');
  switch (status.code) {
    case 'cannot-read':
    case 'cannot-deliver':
      return (
        <div class={layout.row}>
          <CopyMemory story={id} look="primary" />
          <SupportReport tabId={tabId} />
        </div>
      );
    case 'needs-field-consent':
      return (
        <>
          <small>{i18n.t('step.fieldAbout')}</small>
          <Button look="primary" onClick={() => tell('allowField', { origin, allowed: true, inPrivate })}>
            {i18n.t('step.allow')}
          </Button>
        </>
      );
    case 'copy-only':
      return <CopyMemory story={id} look="primary" />;
    case 'disk-full':
      return <Button onClick={() => openInTab(id, 'library')}>{i18n.t('step.freeSpace')}</Button>;
    case 'drafts':
    case 'site-model-away':
      return <Button onClick={chooseModel}>{i18n.t('step.chooseModel')}</Button>;
    case 'needs-model-consent':
      return <SiteModels story={id} />;
    case 'testing':
      return <progress value={status.asked} max={status.total} aria-label={i18n.t('reading.title')} />;
    case 'failed-test':
      return <FailedTest model={story.settings.model} story={id} />;
    case 'engine-fault':
      return (
        <div class={layout.row}>
          <Button onClick={() => tell('pause', { paused: false })}>{i18n.t('common.tryAgain')}</Button>
          <Button look="quiet" onClick={chooseModel}>
            {i18n.t('step.openModels')}
          </Button>
        </div>
      );
    case 'needs-agreement':
      return (
        <Button look="primary" onClick={() => tell('agreeToSpend', { story: id })}>
          {i18n.t('step.goAhead')}
        </Button>
      );
    case 'capped':
      return <Button onClick={chooseModel}>{i18n.t('step.changeCap')}</Button>;
    case 'paused':
    case 'resting':
    case 'summarising':
      return <Work progress={story.progress} />;
    default:
      return null;
  }
}

function FailedTest(subject: { model: string; story: string }) {
  const view = useView(() => ask('readingTest', subject), [subject.model], subject.story);
  return (
    <>
      {view?.state === 'tested' && <Mistake result={view.result} />}
      <AfterFailure {...subject} />
    </>
  );
}

export function Work({ progress }: Pick<StoryView, 'progress'>) {
  const { done, total, paused, secondsLeft, since, tokensRead } = progress;
  const count = i18n.t('work.count', { done: formatNumber(done), total: formatNumber(total) });
  const left =
    !paused && secondsLeft !== undefined && i18n.t('work.left', { time: formatDuration(secondsLeft * 1000) });
  return (
    <div class={layout.tight}>
      <progress value={done} max={total} aria-label={i18n.t('work.title')} />
      <div class={layout.spread}>
        <span>{left ? `${count} · ${left}` : count}</span>
        <Button look="quiet" icon={paused ? Play : Pause} onClick={() => tell('pause', { paused: !paused })}>
          {paused ? i18n.t('common.resume') : i18n.t('work.pause')}
        </Button>
      </div>
      {!paused && since !== undefined && tokensRead > 0 && (
        <small>
          {i18n.t('work.read', { tokens: formatNumber(tokensRead), time: formatDuration(Date.now() - since) })}
        </small>
      )}
    </div>
  );
}
