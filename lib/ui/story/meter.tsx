import { i18n } from '#i18n';
import type { SectionName } from '../../memory/sections';
import type { Coverage, StoryView } from '../../protocol/views';
import { formatCount, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import styles from './story.module.css';

type State = 'verbatim' | 'draft' | 'model' | 'edited' | 'changed' | 'failed' | 'dropped' | 'trimmed';
export type Paint = State | `layer${1 | 2 | 3}` | SectionName;
type Shares = [Paint, number][];

export function Legend({ shares }: { shares: Shares }) {
  return (
    <ul class={styles.legend}>
      {shares.map(([paint, amount]) => (
        <li key={paint}>
          <i class={styles.paint} data-paint={paint} />
          {i18n.t(`paint.${paint}`)} <b>{formatNumber(amount)}</b>
        </li>
      ))}
    </ul>
  );
}

export function Caption({ title, aside }: { title: string; aside: string }) {
  return (
    <figcaption class={layout.spread}>
      <span class={layout.eyebrow}>{title}</span> <small>{aside}</small>
    </figcaption>
  );
}

function Meter({ title, aside, shares, total }: { title: string; aside: string; shares: Shares; total: number }) {
  const present = shares.filter(([, amount]) => amount > 0);
  return (
    <figure class={styles.figure}>
      <Caption title={title} aside={aside} />
      <div class={styles.meter}>
        {present.map(([paint, amount]) => (
          <i key={paint} class={styles.paint} data-paint={paint} style={{ inlineSize: `${(100 * amount) / total}%` }} />
        ))}
      </div>
      <Legend shares={present} />
    </figure>
  );
}

export function CoverageMeter({ coverage }: { coverage: Coverage }) {
  const states = ['dropped', 'model', 'edited', 'draft', 'verbatim'] as const;
  return (
    <Meter
      title={i18n.t('story.coverage')}
      aside={formatCount('passages', coverage.passages)}
      shares={states.map((state) => [state, coverage[state]])}
      total={coverage.passages}
    />
  );
}

export const formatShare = (used: number, budget: number) =>
  i18n.t('story.tokensOf', { used: formatNumber(used), budget: formatNumber(budget) });

export function TokenMeter({ tokens: { used, budget, sections } }: Pick<StoryView, 'tokens'>) {
  const shares: Shares = sections.map(({ name, tokens }) => [name, tokens]);
  return (
    <Meter title={i18n.t('setting.budget.label')} aside={formatShare(used, budget)} shares={shares} total={budget} />
  );
}
