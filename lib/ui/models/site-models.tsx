import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { SiteModelView } from '../../protocol/views';
import { Button } from '../base/button';
import { DialogButton } from '../base/dialog';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { tell, useView } from '../use-view';
import { ModelRow } from './model-row';
import styles from './models.module.css';

const COSTS = ['testTokens', 'backlogTokens', 'hundredTurnTokens'] as const;

export const agreeTo = (story: string, { model, provider }: SiteModelView, agreed = true) =>
  tell('agreeToSiteModel', { story, model, provider, agreed });

/** What the writer agrees to: who gets the story, and what it costs. */
export function SiteModelTerms({ offer }: { offer: SiteModelView }) {
  return (
    <>
      <p>{i18n.t('siteModel.who', { name: offer.name, provider: offer.provider })}</p>
      <div class={layout.tight}>
        <dl class={styles.costs}>
          {COSTS.map((cost) => (
            <div key={cost} class={layout.spread}>
              <dt>{i18n.t(`siteModel.${cost}`)}</dt>
              <dd>{i18n.t('siteModel.tokens', { tokens: formatNumber(Number(offer[cost].toPrecision(2))) })}</dd>
            </div>
          ))}
        </dl>
        <small>{i18n.t('siteModel.charge')}</small>
      </div>
    </>
  );
}

/** The models that the story's site could lend, each behind a question that names its provider and its cost. */
export function SiteModels({ story }: { story: string }) {
  const offers = useView(() => ask('siteModels', { story }), [], story);
  if (!offers?.length) return null;
  return (
    <ul class={styles.list} aria-label={i18n.t('siteModel.title')}>
      {offers.map((offer) => {
        const { model, name, provider, current, agreed, chosen } = offer;
        return (
          <ModelRow key={model} name={name} about={i18n.t(`siteModel.${current ? 'current' : 'about'}`, { provider })}>
            {agreed && chosen ? (
              <Tag tone="good">{i18n.t('models.chosen')}</Tag>
            ) : (
              <DialogButton
                text={i18n.t('siteModel.use')}
                title={i18n.t('siteModel.question', { provider })}
                confirm={i18n.t('siteModel.agree')}
                onConfirm={() => agreeTo(story, offer)}
              >
                <SiteModelTerms offer={offer} />
              </DialogButton>
            )}
            {agreed && (
              <Button look="quiet" onClick={() => agreeTo(story, offer, false)}>
                {i18n.t('siteModel.withdraw')}
              </Button>
            )}
          </ModelRow>
        );
      })}
    </ul>
  );
}
