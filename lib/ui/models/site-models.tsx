import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatNumber } from '../base/format';
import { tell, useView } from '../use-view';
import { ModelRow } from './model-row';
import styles from './models.module.css';

/** The models that the story's site could lend, each behind a question that names its provider and its cost. */
export function SiteModels({ story }: { story: string }) {
  const offers = useView(() => ask('siteModels', { story }), [], story);
  if (!offers?.length) return null;
  return (
    <ul class={styles.list} aria-label={i18n.t('siteModel.title')}>
      {offers.map(({ model, name, provider, testTokens, backlogTokens, agreed }) => {
        const agree = (now: boolean) => tell('agreeToSiteModel', { story, model, agreed: now });
        const cost = { test: formatNumber(testTokens), backlog: formatNumber(backlogTokens) };
        return (
          <ModelRow key={model} name={name} about={i18n.t('siteModel.about', { provider })}>
            <DialogButton
              text={i18n.t('siteModel.use')}
              title={i18n.t('siteModel.question', { provider })}
              confirm={i18n.t('siteModel.agree')}
              onConfirm={() => agree(true)}
            >
              <p>{i18n.t('siteModel.who', { name, provider })}</p>
              <p>{i18n.t('siteModel.cost', cost)}</p>
            </DialogButton>
            {agreed && (
              <Button look="quiet" onClick={() => agree(false)}>
                {i18n.t('siteModel.withdraw')}
              </Button>
            )}
          </ModelRow>
        );
      })}
    </ul>
  );
}
