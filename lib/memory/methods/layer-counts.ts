import type { Settings } from '../settings';

type LayerSettings = Pick<
  Settings,
  'verbatimTurns' | 'turnFactor' | 'snippetsPerLayer' | 'layerFactor' | 'maxLayers' | 'topLayer' | 'snippetTokens'
>;

/** How many snippets merge at once: a layer cannot give more than it holds when it overflows. */
export function mergeFactor({ layerFactor, snippetsPerLayer }: LayerSettings): number {
  return Math.min(layerFactor, snippetsPerLayer + 1);
}

/** What full layers hold before the top one overflows, and what they cost. */
export function layerCapacity(settings: LayerSettings) {
  const { verbatimTurns, turnFactor, snippetsPerLayer, maxLayers, snippetTokens } = settings;
  const turnsPerSnippet = Array.from({ length: maxLayers }, (_, layer) => turnFactor * mergeFactor(settings) ** layer);
  const turns = turnsPerSnippet.reduce((sum, each) => sum + each * snippetsPerLayer, verbatimTurns);
  return { turns, tokens: maxLayers * snippetsPerLayer * snippetTokens, turnsPerSnippet };
}

/** How a story of so many turns fills the layers, lowest first. `overflows` counts the top layer's merges or drops. */
export function layerCounts(turns: number, settings: LayerSettings) {
  const { verbatimTurns, turnFactor, snippetsPerLayer, maxLayers, topLayer } = settings;
  const factor = mergeFactor(settings);
  const over = (count: number, limit: number, step: number) => Math.max(0, Math.ceil((count - limit) / step));

  let arriving = Math.min(over(turns, verbatimTurns, turnFactor), Math.floor(turns / turnFactor));
  const verbatim = turns - arriving * turnFactor;
  const snippets: number[] = [];
  for (let layer = 1; layer < maxLayers; layer++) {
    const merges = over(arriving, snippetsPerLayer, factor);
    snippets.push(arriving - merges * factor);
    arriving = merges;
  }
  const freed = topLayer === 'drop' ? 1 : factor - 1;
  const overflows = over(arriving, snippetsPerLayer, freed);
  return { verbatim, snippets: [...snippets, arriving - overflows * freed], overflows };
}
