/** One story's result: `hits` out of `of`. */
export interface Score {
  hits: number;
  of: number;
}

const RESAMPLES = 2000;

/** The same numbers from 0 up to 1 on every run (Park and Miller's generator). */
function seededRandom(seed = 1): () => number {
  let state = seed;
  return () => {
    state = (state * 48_271) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

/** The percentage over all stories, ± half the width of its 95% bootstrap interval over stories. */
export function withInterval(scores: readonly Score[]): string {
  const random = seededRandom();
  const resampled = Array.from({ length: RESAMPLES }, () =>
    percent(scores.flatMap(() => scores[Math.floor(random() * scores.length)] ?? [])),
  ).sort((a, b) => a - b);
  const width = (resampled[RESAMPLES * 0.975] ?? 0) - (resampled[RESAMPLES * 0.025] ?? 0);
  return `${percent(scores).toFixed(1)} ±${(width / 2).toFixed(1)}`;
}

function percent(scores: readonly Score[]): number {
  const of = scores.reduce((sum, score) => sum + score.of, 0);
  return of > 0 ? (100 * scores.reduce((sum, { hits }) => sum + hits, 0)) / of : 0;
}
