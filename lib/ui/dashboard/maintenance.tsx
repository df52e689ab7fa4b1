import { Fragment } from 'preact';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { StoryView } from '../../protocol/views';
import { DialogButton } from '../base/dialog';
import { formatCount, formatMoment, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { isDraftsOnly } from '../settings/use-scope';
import { SupportReport } from '../story/rescue';
import { tell, useView } from '../use-view';
import styles from './dashboard.module.css';
import { History } from './history';
import { Part } from './part';

export function Maintenance({ story: view, tabId }: { story: StoryView; tabId?: number }) {
  const story = view.id;
  const draftsOnly = isDraftsOnly(view);
  return (
    <div class={layout.loose}>
      <Part
        title={i18n.t('maintenance.rebuild')}
        about={draftsOnly ? i18n.t('maintenance.rebuildNeedsModel') : i18n.t('maintenance.rebuildAbout')}
      >
        <div class={layout.row}>
          {[false, true].map((all) => (
            <DialogButton
              key={all}
              disabled={draftsOnly}
              text={all ? i18n.t('maintenance.rebuildAll') : i18n.t('maintenance.rebuildOutdated')}
              title={i18n.t('maintenance.rebuildTitle')}
              confirm={i18n.t('maintenance.rebuild')}
              onConfirm={() => tell('rebuild', { story, all })}
            >
              <Preview story={story} all={all} />
            </DialogButton>
          ))}
        </div>
      </Part>
      <Backups story={story} />
      <History story={story} />
      <Part title={i18n.t('maintenance.reset')} about={i18n.t('maintenance.resetAbout')}>
        <DialogButton
          text={i18n.t('maintenance.resetAction')}
          title={i18n.t('maintenance.reset')}
          confirm={i18n.t('maintenance.resetConfirm')}
          onConfirm={() => tell('resetTracking', { story })}
        >
          <p>{i18n.t('maintenance.resetAbout')}</p>
        </DialogButton>
      </Part>
      <Part title={i18n.t('maintenance.support')} about={i18n.t('maintenance.supportAbout')}>
        <SupportReport tabId={tabId} />
      </Part>
    </div>
  );
}

function Preview({ story, all }: { story: string; all: boolean }) {
  const preview = useView(() => ask('previewRebuild', { story, all }), [all], story);
  return (
    <dl class={styles.figures}>
      {(['reuse', 'redo', 'edits', 'tokens'] as const).map((name) => (
        <Fragment key={name}>
          <dt>{i18n.t(`maintenance.preview.${name}`)}</dt>
          <dd>{preview ? formatNumber(preview[name]) : '…'}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

function Backups({ story }: { story: string }) {
  const backups = useView(() => ask('backups', { story }), [], story);
  return (
    <Part title={i18n.t('maintenance.backups')}>
      {backups?.length === 0 && <p class={layout.empty}>{i18n.t('maintenance.noBackups')}</p>}
      <ul class={layout.ruled} hidden={!backups?.length}>
        {backups?.map(({ id, at, reason, summaries, edits }) => (
          <li key={id} class={styles.entry}>
            <div>
              <p>{i18n.t(`maintenance.reason.${reason}`)}</p>
              <small>
                {[formatMoment(at), formatCount('summaries', summaries), formatCount('edits', edits)].join(' · ')}
              </small>
            </div>
            <DialogButton
              text={i18n.t('maintenance.restore')}
              title={i18n.t('maintenance.restoreTitle')}
              confirm={i18n.t('maintenance.restore')}
              onConfirm={() => tell('restore', { story, backup: id })}
            >
              <p>{i18n.t('maintenance.restoreText')}</p>
            </DialogButton>
          </li>
        ))}
      </ul>
    </Part>
  );
}
