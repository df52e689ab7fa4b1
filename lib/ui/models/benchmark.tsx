import { Timer } from 'lucide-preact';
import { i18n } from '#i18n';
import { models } from '../../engines/client';
import type { BenchmarkRow, ModelsView } from '../../engines/view';
import { Button } from '../base/button';
import { formatNumber } from '../base/format';
import layout from '../base/layout.module.css';
import styles from './models.module.css';

export function Benchmark({ view }: { view: ModelsView }) {
  const { benchmark } = view;
  const running = benchmark?.done === false;
  const hasModel = view.models.some(({ state }) => state === 'ready');
  return (
    <section class={layout.stack} aria-labelledby="benchmark">
      <h2 id="benchmark">{i18n.t('benchmark.title')}</h2>
      <p>{hasModel ? i18n.t('benchmark.about') : i18n.t('benchmark.needsModel')}</p>
      <Button icon={Timer} disabled={!hasModel || running} onClick={() => models.benchmark()}>
        {running ? i18n.t('benchmark.running') : i18n.t('benchmark.run')}
      </Button>
      {benchmark && benchmark.rows.length > 0 && (
        <table class={styles.table}>
          <thead>
            <tr>
              <th scope="col">{i18n.t('setting.model.label')}</th>
              <th scope="col">{i18n.t('benchmark.reads')}</th>
              <th scope="col">{i18n.t('benchmark.writes')}</th>
              <th scope="col">{i18n.t('benchmark.span')}</th>
            </tr>
          </thead>
          <tbody>
            {benchmark.rows.map((row, index) => (
              // biome-ignore lint/suspicious/noArrayIndexKey: rows are only ever added at the end.
              <Row key={index} row={row} />
            ))}
          </tbody>
        </table>
      )}
    </section>
  );
}

function Row({ row }: { row: BenchmarkRow }) {
  if ('problem' in row) {
    return (
      <tr>
        <th scope="row">{row.name}</th>
        <td colSpan={3}>{row.problem}</td>
      </tr>
    );
  }
  const { runtime, on, speed } = row.running;
  return (
    <tr>
      <th scope="row">
        {row.name} <small>{i18n.t(`benchmark.${on}`, { runtime: i18n.t(`models.runtime.${runtime}`) })}</small>
      </th>
      <td>{speed && formatNumber(speed.reads)}</td>
      <td>{speed && formatNumber(speed.writes)}</td>
      <td>{speed?.secondsPerSpan.toFixed(1)}</td>
    </tr>
  );
}
