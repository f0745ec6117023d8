import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { render } from '../support/kubernetes/chart.js';
import { programs } from '../support/programs.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const VALUES = {
  trial: { enabled: true },
  workers: { main: { autoscaling: { enabled: true } } },
  keda: { prometheusUrl: 'http://prometheus:9090' },
  monitoring: { alerts: { enabled: true }, dashboard: { enabled: true } },
};

/** `name{labels}` as scraped from one replica of this release. A sample comes each minute. */
function scraped(series, values, { instance = 'one', namespace = 'fleet' } = {}) {
  const target = `namespace="${namespace}",job="godmode",instance="${instance}"`;
  return {
    series: series.includes('{') ? series.replace('{', `{${target},`) : `${series}{${target}}`,
    values,
  };
}
const twice = (series, values) => ['one', 'two'].map((instance) => scraped(series, values, { instance }));
const UP = scraped('up', '1x480');
const finished = (state, values) =>
  scraped(`godmode_tasks_finished_total{agent="a",state="${state}"}`, values);
const ofAgent = (name, values) => twice(`godmode_${name}{agent="a"}`, values);
const NO_WORKER = ofAgent('workers', '0x60');
const PAUSED = ofAgent('agent_paused', '1x60');

// What happens, the series, the minute at which to look, and the one alert that fires then, if any.
const CASES = [
  ['every replica is down', [scraped('up', '0x30')], 10, 'GodModeSupervisorDown'],
  [
    'only another release is up',
    [scraped('up', '1x30', { namespace: 'other' })],
    10,
    'GodModeSupervisorDown',
  ],
  ['one replica is down', [UP, scraped('up', '0x30', { instance: 'two' })], 10],
  [
    'Redis is down',
    [UP, ...twice('godmode_dependency_up{dependency="queue"}', '0x30')],
    10,
    'GodModeDependencyDown',
  ],
  ['Redis is down for a minute', [UP, ...twice('godmode_dependency_up{dependency="queue"}', '1x8 0 0')], 10],
  [
    'a fifth of tasks fail',
    [UP, finished('failed', '0+2x30'), finished('succeeded', '0+8x30')],
    25,
    'GodModeHighFailureRate',
  ],
  ['one in fifty fails', [UP, finished('failed', '0+2x30'), finished('succeeded', '0+98x30')], 25],
  [
    'the only task of the hour fails',
    [UP, finished('failed', '0x15 1x15'), finished('succeeded', '0x30')],
    25,
  ],
  ['a task waits and waits', [UP, ...ofAgent('oldest_wait_seconds', '0+60x30')], 20, 'GodModeBacklogStuck'],
  ['it waits for a paused agent', [UP, ...PAUSED, ...ofAgent('oldest_wait_seconds', '0+60x30')], 20],
  ['a backlog moves', [UP, ...ofAgent('oldest_wait_seconds', '400x30')], 20],
  ['tasks have no worker', [UP, ...NO_WORKER, ...ofAgent('tasks_due', '3x30')], 10, 'GodModeAgentOffline'],
  [
    'an idle agent is unhealthy',
    [UP, ...NO_WORKER, ...twice('godmode_agent_instances{agent="a",health="unhealthy"}', '1x30')],
    10,
    'GodModeAgentOffline',
  ],
  ['a pool is scaled to zero', [UP, ...NO_WORKER, ...ofAgent('tasks_due', '0x30')], 10],
  ['a pool is on its way back', [UP, ...NO_WORKER, ...ofAgent('tasks_due', '0x7 3x3')], 10],
  ['a paused agent has no worker', [UP, ...NO_WORKER, ...PAUSED, ...ofAgent('tasks_due', '3x30')], 10],
  ['a version has lost its workers', [UP, ...ofAgent('tasks_stranded', '2x30')], 15, 'GodModeTasksStranded'],
  ["a version's last worker restarts", [UP, ...ofAgent('tasks_stranded', '0x10 2x4')], 15],
  ['tasks have diverged', [UP, ...ofAgent('tasks_diverged', '1x30')], 10, 'GodModeTasksDiverged'],
  ['a bad deploy is rolled back', [UP, ...ofAgent('tasks_diverged', '0x4 9x2 0x5')], 10],
  ['an undo has failed', [UP, ...ofAgent('undos_stuck', '1x30')], 10, 'GodModeUndoStuck'],
  ['that undo is retried', [UP, ...ofAgent('undos_stuck', '1x7 0x5')], 10],
  [
    'an agent restarts each minute',
    [UP, ...ofAgent('agent_restarts_total', '0+1x30')],
    20,
    'GodModeAgentCrashLoop',
  ],
  ['an agent restarts once', [UP, ...ofAgent('agent_restarts_total', '0x12 1x20')], 20],
  ['workers die', [UP, scraped('godmode_workers_lost_total', '0x10 1+1x10')], 20, 'GodModeWorkersLost'],
  ['one worker dies', [UP, scraped('godmode_workers_lost_total', '0x10 1x10')], 20],
  [
    'tasks come ten times as fast',
    [UP, ...ofAgent('tasks_submitted_total', '0+60x420 25800+600x60')],
    445,
    'GodModeUnusualTaskRate',
  ],
  ['tasks come fast, as ever', [UP, ...ofAgent('tasks_submitted_total', '0+600x480')], 445],
];

describeWith(['helm', 'promtool'], 'monitoring', () => {
  let stack, chart, rules;

  beforeAll(async () => {
    stack = await Stack.create();
    chart = await render(VALUES);
    rules = chart.find('PrometheusRule', 'godmode').spec;
  });
  afterAll(() => stack.stop());

  async function promtool(command, files) {
    const cwd = stack.write(
      Object.fromEntries(Object.entries(files).map(([name, data]) => [name, JSON.stringify(data)])),
    );
    const { code, stdout, stderr } = await stack
      .start(programs.promtool, command.split(' '), { cwd })
      .result();
    if (code !== 0) throw new Error(stdout + stderr);
    return stdout;
  }

  function evaluate(series, expr, minute, samples) {
    const check = { expr, eval_time: `${minute}m`, exp_samples: samples };
    const tests = [{ interval: '1m', input_series: series, promql_expr_test: [check] }];
    return promtool('test rules tests', { rules, tests: { rule_files: ['rules'], tests } });
  }

  test.each(CASES.map(([name, series, minute, alert]) => [name, alert ?? 'nothing', series, minute]))(
    'when %s, %s fires',
    async (_name, alert, series, minute) => {
      const firing = 'count by (alertname) (ALERTS{alertstate="firing"})';
      const samples = alert === 'nothing' ? [] : [{ labels: `{alertname="${alert}"}`, value: 1 }];
      expect(await evaluate(series, firing, minute, samples)).toContain('SUCCESS');
    },
  );

  test('each alert has a case here, and a link to its entry in the runbook', () => {
    const runbook = readFileSync(join(ROOT, 'docs/runbook.md'), 'utf8');
    for (const { alert, annotations } of rules.groups[0].rules) {
      expect(CASES.map((each) => each[3])).toContain(alert);
      expect(annotations.runbook_url).toBe(`docs/runbook.md#${alert.toLowerCase()}`);
      expect(runbook).toContain(`\n## ${alert}\n`);
    }
  });

  test('an alert can be left out', async () => {
    const monitoring = { alerts: { enabled: true, disabled: ['GodModeWorkersLost'] } };
    const { spec } = (await render({ ...VALUES, monitoring })).find('PrometheusRule', 'godmode');
    expect(spec.groups[0].rules).toEqual(
      rules.groups[0].rules.filter(({ alert }) => alert !== 'GodModeWorkersLost'),
    );
  });

  const AGENTS = twice('godmode_agents{status="online"}', '4x5');
  test.each([
    [
      'counts tasks once, however many replicas report them',
      [...AGENTS, ...twice('godmode_pool_tasks{pool="main"}', '25x5')],
      [25],
    ],
    [
      "is zero when only another pool's agents have tasks",
      [...AGENTS, ...twice('godmode_pool_tasks{pool="other"}', '9x5')],
      [0],
    ],
    ['is empty, and not zero, when the supervisors know nothing', [UP], []],
  ])("the autoscaler's query %s", async (_name, series, values) => {
    const { query } = chart.find('ScaledObject', 'godmode-worker-main').spec.triggers[0].metadata;
    const samples = values.map((value) => ({ labels: '{}', value }));
    expect(await evaluate(series, query, 2, samples)).toContain('SUCCESS');
  });

  test("the dashboard's queries are valid", async () => {
    const { panels } = JSON.parse(chart.find('ConfigMap', 'godmode-dashboard').data['godmode.json']);
    const queries = panels
      .flatMap(({ targets }) => targets)
      .map(({ expr }, index) => ({
        record: `query_${index}`,
        expr: expr.replaceAll('$__rate_interval', '1m'),
      }));
    const report = await promtool('check rules rules', {
      rules: { groups: [{ name: 'all', rules: queries }] },
    });
    expect(report).toContain(`SUCCESS: ${queries.length} rules`);
  });
});
