// Which room of src/ may import which. docs/architecture.md says what each room is for.
const ENGINE = ['core', 'facts', 'checks', 'diff', 'io', 'config', 'store', 'drivers', 'judge', 'formats'];
const FRONT_DOOR = ['workflows', 'report', 'core'];
const MAY_IMPORT = {
  core: [],
  facts: ['core'],
  checks: ['core', 'facts'],
  diff: ['core', 'facts'],
  io: ['core'],
  config: ['core', 'io'],
  store: ['core', 'io'],
  drivers: ['core', 'facts', 'io'],
  judge: ['core', 'facts', 'io'],
  formats: ['core', 'io'],
  report: ['core', 'io'],
  tracker: ['core', 'io'],
  workflows: [...ENGINE, 'report', 'tracker'],
  cli: [...FRONT_DOOR, 'mcp'],
  mcp: FRONT_DOOR,
  playwright: FRONT_DOOR,
};
const PURE = '^src/(core|facts|checks|diff)/';

module.exports = {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([room, allowed]) => ({
      name: `imports-of-${room}`,
      severity: 'error',
      from: { path: `^src/${room}/` },
      to: { path: '^src/', pathNot: `^src/(${[room, ...allowed].join('|')})/` },
    })),
    {
      name: 'pure-rooms-use-no-system',
      severity: 'error',
      from: { path: PURE },
      to: { dependencyTypes: ['core'], pathNot: '^(node:)?crypto$' },
    },
    {
      name: 'pure-rooms-use-no-browser-or-disk',
      severity: 'error',
      from: { path: PURE },
      to: { path: 'node_modules/(playwright-core|sharp|atomically)/' },
    },
    {
      name: 'in-page-code-stands-alone',
      severity: 'error',
      from: { path: '/in-page/' },
      to: { pathNot: '/in-page/', dependencyTypesNot: ['type-only'] },
    },
    { name: 'no-cycles', severity: 'error', from: {}, to: { circular: true } },
  ],
  options: {
    tsPreCompilationDeps: true,
    doNotFollow: { path: 'node_modules' },
    enhancedResolveOptions: { exportsFields: ['exports'], conditionNames: ['import', 'node', 'default'] },
  },
};
