import { i18n } from '#i18n';
import { ask } from '../../protocol/requests';
import { DialogButton } from '../base/dialog';
import { Labelled } from '../base/form';
import { formatMoment, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { Notice } from '../base/notice';
import { Part } from '../dashboard/part';
import { tell, useView } from '../use-view';

/** What paid models have used, and the daily cap. */
export function Spending() {
  const view = useView(() => ask('spending'), []);
  if (!view) return null;
  const { cap, used, capped, total, since } = view;
  const today = { used: formatNumber(used), capped: formatNumber(capped), cap: formatNumber(cap) };
  const ever = { read: formatNumber(total.read), written: formatNumber(total.written) };
  return (
    <Part title={i18n.t('spending.title')} about={i18n.t('spending.about')}>
      <div class={layout.tight}>
        <progress value={Math.min(capped, cap)} max={Math.max(cap, 1)} aria-label={i18n.t('spending.cap')} />
        <div class={layout.spread}>
          <span>{used > capped ? i18n.t('spending.todayWithAgreed', today) : i18n.t('spending.today', today)}</span>
          <DialogButton
            text={i18n.t('spending.change')}
            title={i18n.t('spending.cap')}
            confirm={i18n.t('common.save')}
            onConfirm={(typed) => tell('setDailyCap', { tokens: Number(typed('cap')) })}
          >
            <Labelled label={i18n.t('spending.tokens')}>
              <input name="cap" type="number" min={0} required defaultValue={cap} />
            </Labelled>
          </DialogButton>
        </div>
        {since !== undefined && <small>{i18n.t('spending.total', { ...ever, since: formatMoment(since) })}</small>}
      </div>
      {capped >= cap && <Notice tone="caution">{i18n.t('spending.reached')}</Notice>}
    </Part>
  );
}
