import type { ComponentChildren } from 'preact';
import { i18n } from '#i18n';
import type { ModelsView } from '../../engines/view';
import { ask } from '../../protocol/requests';
import type { Notice } from '../../protocol/status';
import type { SiteModelView, StoryView } from '../../protocol/views';
import { Button } from '../base/button';
import layout from '../base/layout.module.css';
import { DownloadButton, downloadAndChoose } from '../models/model-row';
import { agreeTo, SiteModelTerms } from '../models/site-models';
import { useModels } from '../models/use-models';
import { openInTab } from '../pages';
import { StoryNotices } from '../story/story-notices';
import { tell, useView } from '../use-view';
import styles from './popup.module.css';

export const isServerOffer = ({ code }: Notice): boolean => code === 'local-server';

/** Asks whether a story that has outgrown its prompt should have a model, and offers the best that this writer has. */
export function ModelOffer({ story: view }: { story: StoryView }) {
  const story = view.id;
  const lent = useView(() => ask('siteModels', { story }), [], story);
  if (!lent) return null;
  const offer = lent.find(({ current }) => current) ?? lent[0];
  return (
    <section class={`${layout.card} ${layout.stack} ${styles.offer}`} aria-labelledby="offer">
      <h2 id="offer">{i18n.t(`offer.${offer ? (offer.current ? 'current' : 'site') : 'any'}`)}</h2>
      {offer ? <SiteOffer story={story} offer={offer} /> : <OwnOffer of={view} />}
    </section>
  );
}

function SiteOffer({ story, offer }: { story: string; offer: SiteModelView }) {
  return (
    <>
      <SiteModelTerms offer={offer} />
      <Answers story={story}>
        <Button look="primary" onClick={() => agreeTo(story, offer)}>
          {i18n.t('offer.use')}
        </Button>
      </Answers>
    </>
  );
}

/** A model that is already here and free to use. One on a paid server is chosen where its cost is shown. */
function atHand({ models, servers }: ModelsView) {
  const served = servers.flatMap((server) => (server.onThisMachine ? server.models.filter(({ paid }) => !paid) : []));
  return models.find(({ state }) => state === 'ready') ?? (served.length === 1 ? served[0] : undefined);
}

/** Best first: the server that the page talks to, a model that is already here, a download, or the way to others. */
function OwnOffer({ of }: { of: StoryView }) {
  const story = of.id;
  const view = useModels();
  if (!view) return null;
  const choice = { chosen: '', choose: (model: string) => tell('changeSettings', { story, set: { model } }) };
  const ready = atHand(view);
  const download = view.models.find(({ id }) => id === view.recommended);
  const notices = of.notices.filter(isServerOffer);

  const offer = (words: ComponentChildren, button?: ComponentChildren) => (
    <>
      {words}
      <Answers story={story}>{button}</Answers>
    </>
  );
  if (notices.length > 0) return offer(<StoryNotices story={{ ...of, notices }} />);
  if (ready) {
    return offer(
      <p>{i18n.t('offer.atHand', { name: ready.name })}</p>,
      <Button look="primary" onClick={() => choice.choose(ready.id)}>
        {i18n.t('offer.use')}
      </Button>,
    );
  }
  if (!download) return offer(<p>{i18n.t('offer.server')}</p>);
  return offer(
    <p>
      {i18n.t('offer.download', { name: download.name })} {i18n.t('models.unscored')}
    </p>,
    <DownloadButton primary bytes={download.bytes} onClick={() => downloadAndChoose(download.id, choice)} />,
  );
}

/** `children` is the button that takes the offer, if there is one to take here. */
function Answers({ story, children }: { story: string; children?: ComponentChildren }) {
  return (
    <div class={layout.row}>
      {children}
      <Button look={children ? 'quiet' : undefined} onClick={() => openInTab(story, 'models')}>
        {children ? i18n.t('offer.others') : i18n.t('step.chooseModel')}
      </Button>
      <Button look="quiet" onClick={() => tell('declineModel', { story })}>
        {i18n.t('offer.decline')}
      </Button>
    </div>
  );
}
