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

/**
 * The supervisor's areas, and the parts of each, from the bottom up. An area imports only those before it, through
 * their `index.ts`, and so does a part within its area. The engine's stores come first, since one commit writes to
 * the tables of several features.
 */
const AREAS = {
  config: '',
  platform: 'storage duties queue duties/upkeep http',
  access: 'auth audit credentials',
  fleet: 'registry routing metrics',
  engine: `budgets/store tasks/store events/store gates/store steps/store artifacts/store
    tasks/read tasks/state tasks/submit tasks gates budgets steps graphs artifacts events programs forks schedules`,
  models: 'record models gateway',
  execution: 'dispatch kubernetes attempts recovery',
  agents: 'memory channels board claims allocation rooms',
  integrations: 'webhooks mcp',
  admin: 'keys overview health bull-board console privacy secrets',
};

const SUPERVISOR = '^apps/supervisor/src';

const rule = (name, from, to) => ({ name, severity: 'error', from, to });

/** Files in `own` may import only each other and the indexes of `earlier`, of all that is under `within`. */
function inOrder(name, own, within, earlier) {
  const allowed = [own, ...earlier.map((each) => `${within}/${each}/index[.]ts`)];
  return rule(`imports-of-${name}`, { path: own }, { path: `${within}/`, pathNot: allowed });
}

function rulesOf([area, list], areaIndex) {
  const folder = `${SUPERVISOR}/${area}`;
  const parts = list.match(/\S+/g) ?? [];
  const filesOf = (part) => {
    const nested = parts.filter((other) => other.startsWith(`${part}/`));
    return `${folder}/${nested.map((other) => `(?!${other}/)`).join('')}${part}/`;
  };
  return [
    inOrder(area, `${folder}/`, SUPERVISOR, Object.keys(AREAS).slice(0, areaIndex)),
    ...parts.map((part, index) => inOrder(`${area}/${part}`, filesOf(part), folder, parts.slice(0, index))),
    rule(
      `parts-of-${area}-are-listed`,
      { path: `${folder}/[^/]+/`, pathNot: `${folder}/(${parts.join('|')})/` },
      {},
    ),
  ];
}

module.exports = {
  forbidden: [
    rule('no-cycles', {}, { circular: true }),
    rule('all-imports-resolve', {}, { couldNotResolve: true }),
    // An optional peer is taken for undeclared too.
    rule('only-declared-packages', {}, { dependencyTypes: ['npm-no-pkg'], dependencyTypesNot: ['npm-peer'] }),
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
    ...Object.entries(AREAS).flatMap(rulesOf),
    rule('areas-are-listed', { path: `${SUPERVISOR}/(?!(${Object.keys(AREAS).join('|')})/)[^/]+/` }, {}),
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
