import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { FormerView } from '../../protocol/views';
import { Button } from '../base/button';
import { formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { act, useView } from '../use-view';
import styles from './dashboard.module.css';
import { Part } from './part';

const PAGE = 10;

const kindOf = ({ kind }: FormerView) => i18n.t(`history.kind.${kind}`);

export function History({ story }: { story: string }) {
  const history = useView(() => ask('history', { story }), [], story);
  const [shown, setShown] = useState(PAGE);
  return (
    <Part title={i18n.t('history.title')} about={i18n.t('history.about')}>
      {history?.length === 0 && <p class={layout.empty}>{i18n.t('history.empty')}</p>}
      <ul class={layout.ruled} hidden={!history?.length}>
        {history?.slice(0, shown).map((former) => {
          const { id, text, replaced, lostAt } = former;
          const when = i18n.t(replaced ? 'history.replaced' : 'history.removed', { time: formatMoment(lostAt) });
          return (
            <li key={id} class={styles.entry}>
              <div>
                <p class={layout.prose} dir="auto">
                  {text}
                </p>
                <small>{`${kindOf(former)} · ${when}`}</small>
              </div>
              <Button
                label={i18n.t('history.recoverNamed', { name: text || kindOf(former) })}
                onClick={() => act(story, { type: 'recover-mark', former: id })}
              >
                {i18n.t('history.recover')}
              </Button>
            </li>
          );
        })}
      </ul>
      {history && history.length > shown && (
        <Button onClick={() => setShown(shown + PAGE)}>{i18n.t('common.showMore')}</Button>
      )}
    </Part>
  );
}
