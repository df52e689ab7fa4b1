/** Each room may import the rooms listed beside it, and no others. docs/architecture.md says why. */
const ROOMS = {
  story: [],
  engines: ['story'],
  summarize: ['story', 'engines/engine.ts'],
  memory: ['story', 'summarize'],
  sites: ['story', 'memory/memory.ts', 'memory/room.ts', 'engines/engine.ts'],
  store: ['story', 'summarize', 'memory'],
  scheduler: ['story', 'engines', 'summarize', 'memory', 'store'],
  library: ['story', 'engines', 'summarize', 'memory', 'sites', 'store', 'scheduler'],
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
      from: { path: '^lib/(story|summarize|memory)/' },
      to: { path: 'node_modules/(dexie|webextension-polyfill|wxt|preact)/' },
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
