import { i18n } from '#i18n';
import type { Coverage, MapRun } from '../../protocol/views';
import { formatCount } from '../base/format';
import { Caption, Legend, type Paint } from '../story/meter';
import { passageRange } from '../story/passages';
import paints from '../story/story.module.css';
import styles from './dashboard.module.css';
import { revealed } from './route';

function paintOf({ state, layer }: MapRun): Paint {
  if (state !== 'model') return state;
  return layer >= 3 ? 'layer3' : layer === 2 ? 'layer2' : 'layer1';
}

/** How many passages are in each state, in the order that the story meets them. */
function sharesOf(runs: MapRun[], verbatim: number): [Paint, number][] {
  const shares = new Map<Paint, number>();
  for (const run of runs) {
    const paints: Paint[] = run.trimmed ? [paintOf(run), 'trimmed'] : [paintOf(run)];
    for (const paint of paints) shares.set(paint, (shares.get(paint) ?? 0) + run.to - run.from);
  }
  // The newest summaries may overlap the window, and those passages count as both.
  if (verbatim > 0) shares.set('verbatim', verbatim);
  return [...shares];
}

/** The whole story at a glance. The keyboard passes over it, as the timeline lists the same summaries. */
export function StoryMap({ runs, coverage: { passages, verbatim } }: { runs: MapRun[]; coverage: Coverage }) {
  const tallest = runs.reduce((most, { layer }) => Math.max(most, layer), 2);
  return (
    <figure class={paints.figure}>
      <Caption title={i18n.t('dashboard.map')} aside={formatCount('passages', passages)} />
      <div class={styles.map} style={{ '--runs': runs.length }}>
        {runs.map((run) => {
          const paint = paintOf(run);
          const name = `${passageRange(run)}: ${i18n.t(`paint.${paint}`)}`;
          return (
            <button
              key={run.from}
              type="button"
              class={paints.paint}
              data-paint={paint}
              style={{ flexGrow: run.to - run.from, blockSize: `${40 + (60 * run.layer) / tallest}%` }}
              tabIndex={-1}
              title={name}
              aria-label={name}
              onClick={() => {
                location.hash = 'timeline';
                revealed.value = { path: run.key ? [run.key] : [], toText: false };
              }}
            >
              {run.trimmed && <i class={paints.paint} data-paint="trimmed" />}
            </button>
          );
        })}
        {verbatim > 0 && (
          <i class={paints.paint} data-paint="verbatim" style={{ inlineSize: `${(100 * verbatim) / passages}%` }} />
        )}
      </div>
      <Legend shares={sharesOf(runs, verbatim)} />
    </figure>
  );
}
