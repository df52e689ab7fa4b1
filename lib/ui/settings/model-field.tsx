import { useId } from 'preact/hooks';
import { i18n } from '#i18n';
import { modelName } from '../../engines/model-id';
import layout from '../base/layout.module.css';
import { Fault } from '../base/notice';
import { useAttempt } from '../base/use-attempt';
import { ReadingTest } from '../models/reading-test';
import { SiteModels } from '../models/site-models';
import { useModels } from '../models/use-models';
import { dashboardUrl } from '../pages';
import { Reset } from './setting-field';
import styles from './settings.module.css';
import type { Scope } from './use-scope';

/** Chooses among the models that are ready, and shows how the chosen one did in the reading test. */
export function ModelField({ scope }: { scope: Scope }) {
  const id = useId();
  const { busy, fault, attempt } = useAttempt();
  const view = useModels();
  const label = i18n.t('setting.model.label');
  const { model } = scope.resolved;
  const nameOf = (other: string) =>
    other.startsWith('site:') ? i18n.t('models.siteOwn') : other ? modelName(other) : i18n.t('models.draftsOnly');
  const ready = view ? view.models.filter(({ state }) => state === 'ready') : [];
  const served = view ? view.servers.flatMap((server) => server.models) : [];
  const choices = new Set(['', ...[...ready, ...served].map((choice) => choice.id), model]);

  return (
    <div class={styles.field} aria-busy={busy}>
      <div class={layout.row}>
        <label for={id}>{label}</label>
        {'model' in scope.own && (
          <Reset label={label} value={nameOf(scope.inherited.model)} onClick={() => scope.reset('model')} />
        )}
      </div>
      <select
        id={id}
        value={model}
        aria-describedby={`${id}-hint`}
        onChange={(event) => attempt(() => scope.set({ model: event.currentTarget.value }))}
      >
        {[...choices].map((choice) => (
          <option key={choice} value={choice}>
            {nameOf(choice)}
          </option>
        ))}
      </select>
      <Fault cause={fault} />
      <small id={`${id}-hint`}>
        {i18n.t('setting.model.hint')}{' '}
        <a href={dashboardUrl(scope.story, 'models')} target="_blank" rel="noreferrer">
          {i18n.t('models.more')}
        </a>
      </small>
      <div class={layout.stack}>
        {model && <ReadingTest key={model} model={model} story={scope.story} />}
        {scope.story !== undefined && <SiteModels story={scope.story} />}
      </div>
    </div>
  );
}
