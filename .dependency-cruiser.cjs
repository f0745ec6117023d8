/** What each part may import, besides itself and `libs/util`. */
const PARTS = {
  'libs/util': [],
  'libs/protocol': [],
  'libs/validation': ['libs/protocol'],
  'libs/settings': ['libs/(protocol|validation)'],
  'libs/telemetry': ['libs/protocol'],
  'libs/client': ['libs/protocol'],
  'libs/sdk': ['libs/(protocol|validation|settings|telemetry|client)'],
  'libs/agents': ['libs/(protocol|validation|client|sdk)'],
  'apps/console': ['libs/(protocol|validation|client)'],
  'apps/discord': ['libs/(protocol|client|telemetry)'],
  'apps/runner': ['libs'],
  'apps/worker': ['libs'],
  'apps/supervisor': ['libs/(protocol|validation|settings|telemetry)'],
  'apps/cli': ['libs', 'apps/(discord|supervisor|worker)/src/(index|maintenance).ts'],
};

/** The supervisor's features, from the bottom up. Each may import only those before it. */
const FEATURES = `storage duties queue http auth audit registry metrics routing tasks keys
  gates budgets steps graphs forks artifacts schedules events timelines overview models gateway memory
  channels board rooms claims allocation dispatch kubernetes recovery upkeep health bull-board console
  webhooks mcp secrets privacy`.split(/\s+/);

const SUPERVISOR = '^apps/supervisor/src';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('all-imports-resolve', {}, { couldNotResolve: true }),
    rule('only-declared-packages', {}, { dependencyTypes: ['npm-no-pkg'] }),
    // The console is shipped as a bundle.
    rule(
      'no-dev-packages',
      { pathNot: '^apps/console/' },
      { dependencyTypes: ['npm-dev'], dependencyTypesNot: ['type-only'] },
    ),
    rule('nest-in-the-supervisor-only', { pathNot: SUPERVISOR }, { path: '@nestjs/' }),
    ...Object.entries(PARTS).map(([part, allowed]) =>
      rule(
        `imports-of-${part}`,
        { path: `^${part}/` },
        { path: '^(apps|libs)/', pathNot: `^(${[part, 'libs/util', ...allowed].join('|')})` },
      ),
    ),
    ...FEATURES.map((feature, index) =>
      rule(
        `imports-of-${feature}`,
        { path: `${SUPERVISOR}/${feature}/` },
        {
          path: `${SUPERVISOR}/[^/]+/`,
          pathNot: `${SUPERVISOR}/(${feature}/|(${FEATURES.slice(0, index).join('|')})/index.ts)`,
        },
      ),
    ),
  ],
  options: {
    exclude: '\\.spec\\.ts$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.check.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'node', 'default', 'types'],
    },
  },
};
