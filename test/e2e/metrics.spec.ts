import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { METRIC } from '#telemetry/names';
import { ModelServer } from '../support/model-server.mjs';
import { chat, say } from '../support/models.js';
import { until } from '../support/process.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const PUPPETS = join(ROOT, 'test/support/agents/puppet.ts');
const FILES = {
  'puppets.ts': `export { default } from ${JSON.stringify(PUPPETS)};`,
  'boxed.js': `export default { name: 'boxed', mode: 'dynamic', run: () => 1 };`,
  'brittle.js': `export default { name: 'brittle', run: (_, ctx) => ctx.task.attempt > 2 || process.exit(1) };`,
};

/** Each series of a scrape, with its value. */
async function scrape(api) {
  const lines = (await api.http('GET', '/metrics')).text.matchAll(/^(\w\S*) (\S+)$/gm);
  return Object.fromEntries([...lines].map(([, series, value]) => [series, Number(value)]));
}

describeWith(['postgres', 'redis'], 'metrics', () => {
  let models, stack, api, other, worker;
  const shows = (values, replica = api) =>
    until(async () => {
      expect(await scrape(replica)).toMatchObject(values);
      return true;
    });

  beforeAll(async () => {
    models = await ModelServer.start();
    stack = await Stack.create(['postgres', 'redis'], models.variables());
    [api, other] = await Promise.all([stack.supervisor(), stack.supervisor()]);
    worker = await stack.worker(api, stack.write(FILES), { GODMODE_POOL: 'main' });
    await Promise.all([api.online('brittle'), other.online('brittle')]);
  });
  afterAll(async () => {
    await stack.stop();
    await models.stop();
  });

  test('the counters that alerts read start at zero', async () => {
    await shows({
      'godmode_tasks_submitted_total{agent="puppet"}': 0,
      'godmode_tasks_finished_total{agent="puppet",state="failed"}': 0,
      'godmode_agent_restarts_total{agent="puppet"}': 0,
    });
  });

  test('retries and failures are counted by code', async () => {
    await api.finish({ agent: 'puppet', input: { failUntil: 9 }, retry: { attempts: 3, backoff: 0 } });
    await shows({
      'godmode_task_retries_total{agent="puppet",code="agent_error"}': 2,
      'godmode_task_failures_total{agent="puppet",code="agent_error"}': 1,
      'godmode_task_wait_seconds_count{agent="puppet"}': 1,
    });
  });

  test("a runner's CPU time and memory are counted", async () => {
    const [{ cpuMs, memoryBytes }] = await api.attemptsOf(await api.finish({ agent: 'boxed' }));
    await shows({
      'godmode_attempt_cpu_seconds_total{agent="boxed"}': cpuMs / 1000,
      'godmode_attempt_memory_bytes_sum{agent="boxed"}': memoryBytes,
    });
  });

  test("restarts are counted once, by the worker's own replica", async () => {
    await Promise.all([scrape(api), scrape(other)]);
    await api.finish({ agent: 'brittle', retry: { backoff: 0 } });
    await shows({ 'godmode_agent_restarts_total{agent="brittle"}': 2 });
    await until(async () =>
      (await other.client.workers()).items[0].agents.some((each) => each.restarts === 2),
    );
    const healthy = { 'godmode_agent_instances{agent="brittle",health="healthy"}': 1 };
    await shows({ ...healthy, 'godmode_agent_restarts_total{agent="brittle"}': 0 }, other);
  });

  test("a pool's tasks are those that more pods would start, and those that run", async () => {
    const gate = stack.gate();
    const request = { agent: 'single', input: { gate: gate.path }, thread: 'one' };
    const first = await api.client.submit(request);
    await api.logged(first, 'waiting');
    await api.client.submit(request);
    await api.client.submit({ agent: 'single', delay: '1h' });
    const due = await api.client.submit({ agent: 'single', tenant: 'acme' });
    await shows(
      {
        'godmode_tasks_queued{agent="single"}': 3,
        'godmode_tasks_due{agent="single"}': 1,
        'godmode_tasks_running{agent="single"}': 1,
        'godmode_pool_tasks{pool="main"}': 2,
      },
      other,
    );
    await stack.postgres.query("UPDATE godmode.tasks SET run_at = run_at - interval '1 day' WHERE id = $1", [
      due.id,
    ]);
    const waited = (await scrape(api))['godmode_oldest_wait_seconds{agent="single"}'];
    expect(Math.floor(waited / 3600)).toBe(24);

    await api.http('POST', '/v1/agents/single/pause');
    await shows({
      'godmode_pool_tasks{pool="main"}': 1,
      'godmode_agent_paused{agent="single"}': 1,
      'godmode_agents{status="paused"}': 1,
    });
    gate.open();
    await shows({ 'godmode_pool_tasks{pool="main"}': 0 });
  });

  test('every metric that the code, the alerts, the dashboard or the autoscaler names is in a scrape', async () => {
    await chat(api, say('Hello'));
    const files = ['files/alerts.yaml', 'files/dashboard.json', 'templates/autoscaling.yaml'];
    const text = files.map((file) => readFileSync(join(ROOT, 'helm/godmode', file), 'utf8')).join('');
    const queried = text.match(/\b(godmode|process|nodejs)_\w+/g);
    const scraped = new Set(Object.keys(await scrape(api)).map((series) => series.split('{')[0]));
    expect(queried.length).toBeGreaterThan(30);
    expect(queried.filter((name) => !scraped.has(name))).toEqual([]);

    const { text: described } = await api.http('GET', '/metrics');
    expect(Object.values(METRIC).filter((name) => !described.includes(`# TYPE ${name} `))).toEqual([]);
    expect(described).not.toContain('acme');
  });

  test('a pool with no worker still shows its tasks', async () => {
    await worker.stop();
    await api.client.submit({ agent: 'echo' });
    await shows({ 'godmode_pool_tasks{pool="main"}': 1, 'godmode_workers{agent="echo"}': 0 });
  });

  test('without Postgres a scrape says so, and leaves out what it cannot know', async () => {
    await stack.postgres.stop();
    await shows({
      'godmode_dependency_up{dependency="database"}': 0,
      'godmode_dependency_up{dependency="queue"}': 1,
    });
    const series = Object.keys(await scrape(api));
    expect(series.filter((name) => /^godmode_(pool_tasks|agents|tasks_due)\{/.test(name))).toEqual([]);
  });
});
