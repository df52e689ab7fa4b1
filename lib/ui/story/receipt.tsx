import { i18n } from '#i18n';
import type { ReceiptItem } from '../../memory/receipt';
import { ask } from '../../protocol/requests';
import type { Receipt } from '../../protocol/views';
import { Fold } from '../base/fold';
import { formatCount, formatMoment } from '../base/format';
import layout from '../base/layout.module.css';
import { Tag } from '../base/notice';
import { useView } from '../use-view';
import { formatShare } from './meter';
import { sourceNames } from './sources';

/** Each item of a memory, with where it came from. */
function ReceiptItems({ items }: { items: ReceiptItem[] }) {
  return (
    <ol class={layout.ruled}>
      {items.map(({ section, kind, sources, text, tokens }) => (
        <li key={`${section} ${sources[0]} ${text}`} class={layout.tight}>
          <div class={layout.row}>
            <span class={layout.eyebrow}>{i18n.t(`part.${section}`)}</span>
            <small>{[sourceNames(sources), formatCount('tokens', tokens)].filter(Boolean).join(' · ')}</small>
            {kind && <Tag>{i18n.t(`paint.${kind}`)}</Tag>}
          </div>
          <p class={layout.prose} dir="auto">
            {text}
          </p>
        </li>
      ))}
    </ol>
  );
}

export function ReceiptBody({ receipt }: { receipt: Receipt }) {
  if (!receipt.text) return <p class={layout.empty}>{i18n.t('receipt.empty')}</p>;
  return (
    <div>
      <ReceiptItems items={receipt.items} />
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
      <ReceiptBody receipt={receipt} />
    </>
  );
}
