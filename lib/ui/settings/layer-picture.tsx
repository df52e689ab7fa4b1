import { useState } from 'preact/hooks';
import { i18n } from '#i18n';
import { layerCapacity, layerCounts } from '../../memory/methods/layer-counts';
import type { Settings } from '../../memory/settings';
import { formatCount, formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import { Caption } from '../story/meter';
import styles from './settings.module.css';

const MOST_CELLS = 24;
const MOST_TURNS = 100_000;

/** The layers as shelves, filling and overflowing as the writer slides through the turns. */
export function LayerPicture({ settings, turns: played }: { settings: Settings; turns?: number }) {
  const capacity = layerCapacity(settings);
  const last = Math.max(played ?? 0, Math.min(Math.ceil(capacity.turns * 1.25), MOST_TURNS));
  const [chosen, setChosen] = useState(played);
  const turns = Math.min(chosen ?? Math.round(last / 3), last);
  const { verbatim, snippets, overflows } = layerCounts(turns, settings);
  const after = i18n.t('picture.after', { turns: formatCount('turns', turns) });

  return (
    <figure class={`${layout.card} ${layout.stack} ${styles.watch}`}>
      <Caption title={i18n.t('picture.title')} aside={after} />
      <ol class={styles.picture}>
        {snippets
          .map((count, index) => (
            <LayerRow
              // biome-ignore lint/suspicious/noArrayIndexKey: a layer is its number.
              key={index}
              name={i18n.t('timeline.layer', { layer: index + 1 })}
              holds={i18n.t('picture.each', {
                count,
                turns: formatCount('turns', capacity.turnsPerSnippet[index] ?? 0),
              })}
              count={count}
              places={settings.snippetsPerLayer}
              fill={`--layer-${Math.min(index + 1, 3)}`}
            />
          ))
          .reverse()}
        <LayerRow
          name={i18n.t('paint.verbatim')}
          holds={formatCount('turns', verbatim)}
          count={verbatim}
          places={Math.max(settings.verbatimTurns, verbatim)}
          fill="--verbatim"
        />
      </ol>
      <input
        type="range"
        min={0}
        max={last}
        value={turns}
        aria-label={i18n.t('picture.slider')}
        onInput={(event) => setChosen(event.currentTarget.valueAsNumber)}
      />
      <p>
        {i18n.t('picture.holds', {
          turns: formatCount('turns', capacity.turns),
          tokens: formatCount('tokens', capacity.tokens),
        })}{' '}
        {capacity.tokens > settings.budget && i18n.t('picture.overBudget', { budget: formatNumber(settings.budget) })}
      </p>
      {overflows > 0 && <small>{i18n.t(`picture.${settings.topLayer}s`, overflows)}</small>}
    </figure>
  );
}

interface LayerRowProps {
  name: string;
  holds: string;
  count: number;
  places: number;
  fill: string;
}

function LayerRow({ name, holds, count, places, fill }: LayerRowProps) {
  const cells = Math.min(places, MOST_CELLS);
  return (
    <li>
      <small>{name}</small>
      <span class={styles.cells} style={{ '--fill': `var(${fill})` }}>
        {Array.from({ length: cells }, (_, cell) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: a cell is its place in the row.
          <i key={cell} data-filled={cell < (count * cells) / places || undefined} />
        ))}
      </span>
      <small>{holds}</small>
    </li>
  );
}
