import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import type { Receipt } from '../../protocol/views';
import { Fold } from '../base/fold';
import { formatCount, formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { useView } from '../use-view';
import { formatShare } from './meter';
import { NotTrue } from './never-sent';
import styles from './receipt.module.css';
import { SourcesButton } from './sources';

/** Each item of a memory, with where it came from. */
function ReceiptItems({ story, items }: { story: string; items: Receipt['items'] }) {
  return (
    <ol class={layout.ruled}>
      {items.map(({ section, kind, sources, text, tokens, lines, blocked }, at) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: an item keeps the keyboard's focus when a line leaves it.
        <li key={at} class={layout.tight}>
          <div class={styles.head}>
            <div class={layout.row}>
              <span class={layout.eyebrow}>{i18n.t(`part.${section}`)}</span>
              <SourcesButton story={story} sources={sources} />
              <small>{formatCount('tokens', tokens)}</small>
              {kind && <Tag>{i18n.t(`paint.${kind}`)}</Tag>}
            </div>
            <NotTrue story={story} lines={lines} />
          </div>
          <p class={layout.prose} dir="auto">
            {text}
          </p>
          {[...new Set(blocked)].map((line) => (
            <small key={line}>
              <Tag tone="fault">{i18n.t('blocked.sinceTag')}</Tag> <bdi>{line}</bdi>
            </small>
          ))}
        </li>
      ))}
    </ol>
  );
}

export function ReceiptBody({ story, receipt }: { story: string; receipt: Receipt }) {
  if (!receipt.text) return <p class={layout.empty}>{i18n.t('receipt.empty')}</p>;
  return (
    <div>
      <ReceiptItems story={story} items={receipt.items} />
      <Fold title={i18n.t('receipt.exact')} aside={formatShare(receipt.tokens, receipt.budget)}>
        <p class={layout.prose} dir="auto">
          {receipt.text}
        </p>
      </Fold>
    </div>
  );
}

export function LastSent({ story }: { story: string }) {
  const view = useView(async () => ({ receipt: await ask('receipt', { story }) }), [], story);
  if (!view) return null;
  const { receipt } = view;
  if (!receipt) return <p class={layout.empty}>{i18n.t('receipt.none')}</p>;
  return (
    <>
      <div class={layout.spread}>
        <small>{formatMoment(receipt.at)}</small>
        <Tag tone={receipt.delivered ? 'good' : 'caution'}>
          {receipt.delivered ? i18n.t('receipt.delivered') : i18n.t('receipt.notSeen')}
        </Tag>
      </div>
      <ReceiptBody story={story} receipt={receipt} />
    </>
  );
}
