/** Each room may import the rooms listed beside it, and no others. docs/architecture.md says why. */
const CORE = ['errors', 'embeddings/vector.ts', 'story', 'summarize', 'recall', 'memory', 'cast'];
const STATE = [...CORE, 'platform', 'engines', 'protocol', 'store', 'scheduler'];
const ROOMS = {
  errors: [],
  platform: ['errors'],
  story: ['errors'],
  embeddings: ['platform'],
  engines: ['errors', 'embeddings', 'platform', 'story'],
  summarize: ['errors', 'story', 'engines/engine.ts'],
  recall: ['embeddings/vector.ts', 'story', 'summarize', 'memory/wording.ts'],
  memory: ['errors', 'story', 'summarize', 'recall'],
  cast: ['story', 'summarize', 'memory'],
  exports: CORE,
  store: [...CORE, 'platform', 'engines/engine.ts'],
  scheduler: [...CORE, 'platform', 'engines', 'store'],
  protocol: [...CORE, 'platform', 'engines/engine.ts', 'exports', 'store'],
  sites: [
    'story',
    'platform',
    'protocol/(page|remember).ts',
    'memory/(memory|render|sources|capacity).ts',
    'engines/engine.ts',
  ],
  'story-state': STATE,
  library: [...STATE, 'story-state'],
  views: [...STATE, 'story-state', 'library', 'exports'],
  background: [...STATE, 'story-state', 'library', 'views', 'sites'],
};

module.exports = {
  forbidden: [
    ...Object.entries(ROOMS).map(([room, allowed]) => ({
      name: `${room}-imports`,
      severity: 'error',
      from: { path: `^lib/${room}/` },
      to: { path: '^lib/', pathNot: `^lib/(${[room, ...allowed].join('|')})(/|$)` },
    })),
    {
      name: 'pure-core',
      severity: 'error',
      from: { path: '^lib/(story|summarize|recall|memory|cast|exports)/' },
      to: { path: 'node_modules/(dexie|webextension-polyfill|wxt|preact)/' },
    },
    {
      name: 'no-cleaning-in-pages',
      severity: 'error',
      from: { path: '^lib/sites/' },
      to: { path: '^lib/story/cleaning/' },
    },
    { name: 'no-node-in-lib', severity: 'error', from: { path: '^lib/' }, to: { dependencyTypes: ['core'] } },
    {
      name: 'lib-stands-alone',
      severity: 'error',
      from: { path: '^lib/' },
      to: { path: '^(entrypoints|scripts|tests)/' },
    },
    {
      name: 'no-cycles',
      severity: 'error',
      from: {},
      to: { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } },
    },
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
  },
};
