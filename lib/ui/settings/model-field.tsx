import { useId } from 'preact/hooks';
import { i18n } from '#i18n';
import { modelName } from '../../engines/model-id';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { Fault } from '../base/notice';
import { useAttempt } from '../base/use-attempt';
import { ReadingTest } from '../models/reading-test';
import { SiteModels } from '../models/site-models';
import { useModels } from '../models/use-models';
import { openInTab } from '../pages';
import styles from './settings.module.css';
import type { Scope } from './use-scope';

/** Chooses among the models that are ready, and shows how the chosen one did in the reading test. */
export function ModelField({ scope }: { scope: Scope }) {
  const id = useId();
  const { busy, fault, attempt } = useAttempt();
  const view = useModels();
  const { model } = scope.resolved;
  const nameOf = (other: string) => (other ? modelName(other) : i18n.t('models.draftsOnly'));
  const ready = view ? view.models.filter(({ state }) => state === 'ready') : [];
  const served = view ? view.servers.flatMap((server) => server.models) : [];
  const choices = new Set(['', ...[...ready, ...served].map((choice) => choice.id), model]);

  return (
    <div class={styles.field} aria-busy={busy}>
      <label for={id}>{i18n.t('setting.model.label')}</label>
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
      <small id={`${id}-hint`}>{i18n.t('setting.model.hint')}</small>
      <div class={layout.stack}>
        <div class={layout.row}>
          <Button look="quiet" onClick={() => openInTab(scope.story, 'models')}>
            {i18n.t('models.more')}
          </Button>
          {scope.story !== undefined && 'model' in scope.own && (
            <Button look="quiet" onClick={() => scope.reset('model')}>
              {i18n.t('settings.reset', { value: nameOf(scope.inherited.model) })}
            </Button>
          )}
        </div>
        {model && <ReadingTest key={model} model={model} story={scope.story} />}
        {scope.story !== undefined && <SiteModels story={scope.story} />}
      </div>
    </div>
  );
}
