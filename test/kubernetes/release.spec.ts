import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { startCollector } from '../support/collector.js';
import { Release } from '../support/kubernetes/chart.js';
import { Cluster, CLUSTER_PROGRAMS } from '../support/kubernetes/cluster.js';
import { defineOperatorResources } from '../support/kubernetes/operators.js';
import { until } from '../support/process.mjs';
import { apiAt, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const AGENTS = `
  import { appendFileSync, existsSync } from 'node:fs';
  import { setTimeout as sleep } from 'node:timers/promises';
  async function run({ ledger, gate, ms = 0 }, ctx) {
    if (ledger) appendFileSync(ledger, ctx.task.id + '\\n');
    ctx.log('started');
    while (gate && !existsSync(gate)) await sleep(50);
    await sleep(ms);
    return { pod: process.env.HOSTNAME, token: process.env.PARTNER_TOKEN };
  }
  async function boxed({ holdAt }, ctx) {
    ctx.log('started');
    if (holdAt) await fetch(holdAt);
    return { token: process.env.PARTNER_TOKEN };
  }
  export default [
    { name: 'steady', run },
    { name: 'boxed', mode: 'dynamic', sandbox: { env: ['PARTNER_TOKEN'] }, run: boxed },
  ];`;
const CONFIG =
  'providers:\n  local: { kind: openai-compatible, baseUrl: "http://127.0.0.1:9/v1", apiKeyEnv: MY_KEY }\n';

/** A Job sees no file of the test's, so it waits for the answer to a request instead. */
async function startHold() {
  const server = createServer().listen(0, '127.0.0.1').unref();
  await once(server, 'listening');
  const requested = once(server, 'request');
  async function release() {
    const [, response] = await requested;
    response.end();
    server.close();
  }
  return { url: `http://127.0.0.1:${server.address().port}`, release };
}

describeWith([...CLUSTER_PROGRAMS, 'helm', 'postgres', 'redis'], 'a release with everything on', () => {
  let cluster, stack, collector, release, keys, api;

  const valuesFor = (version) => ({
    image: { tag: version },
    postgres: { url: stack.postgres.url },
    redis: { url: stack.redis.url },
    config: CONFIG,
    providerKeysSecret: 'providers',
    tracing: { endpoint: collector.env.OTEL_EXPORTER_OTLP_ENDPOINT, protocol: 'http/json' },
    supervisor: { autoscaling: { enabled: true } },
    workerDefaults: { minReadySeconds: 2, builtins: false },
    workers: {
      main: { image: `main:${version}`, secret: 'partner' },
      rare: { image: 'rare:1', autoscaling: { enabled: true } },
    },
    keda: { prometheusUrl: 'http://prometheus:9090', authenticationRef: { name: 'prometheus' } },
    jobs: { namespace: 'jobs' },
    ingress: { enabled: true, host: 'godmode.example.com', className: 'traefik' },
    monitoring: {
      serviceMonitor: { enabled: true },
      alerts: { enabled: true },
      dashboard: { enabled: true },
    },
  });
  const deployment = (name) => `/apis/apps/v1/namespaces/fleet/deployments/godmode-${name}`;
  const scale = (name, replicas) => cluster.api.patch(`${deployment(name)}/scale`, { spec: { replicas } });
  const podsOf = (pool) => release.pods('worker').filter(({ name }) => name.includes(pool));

  beforeAll(async () => {
    [cluster, stack, collector] = await Promise.all([
      Cluster.create(),
      Stack.create(['postgres', 'redis']),
      startCollector(),
    ]);
    await Promise.all([
      cluster.namespace('fleet'),
      cluster.namespace('jobs'),
      defineOperatorResources(cluster),
    ]);
    const addSecret = (namespace, name, stringData) =>
      cluster.api.post(`/api/v1/namespaces/${namespace}/secrets`, { metadata: { name }, stringData });
    await addSecret('fleet', 'providers', { MY_KEY: 'provider-key' });
    for (const namespace of ['fleet', 'jobs'])
      await addSecret(namespace, 'partner', { PARTNER_TOKEN: 'abc' });

    const imageOf = (files) => cluster.godmodeImage(stack.write(files), { OTEL_BSP_SCHEDULE_DELAY: '50' });
    const { images } = cluster.kubelet;
    images['godmode:1'] = images['godmode:2'] = imageOf({ empty: '' });
    images['main:1'] = images['main:2'] = imageOf({ 'agents/all.js': AGENTS });
    images['rare:1'] = imageOf({ 'agents/rare.js': `export default { name: 'rare', run: () => 'awake' };` });

    release = new Release(cluster, 'fleet');
    await release.install(valuesFor('1'), '--wait');
    // The tests do what the autoscalers would.
    await scale('supervisor', 2);
    await scale('worker-rare', 0);
    keys = await release.secret('godmode-keys');
    api = await release.api(keys.GODMODE_ADMIN_KEY);
    await until(() => release.pods('supervisor').filter((pod) => pod.isReady).length === 2);
    await api.online('steady', 2);
  }, 240_000);

  afterAll(async () => {
    await cluster.stop();
    await stack.stop();
    collector.stop();
  });

  test('a task posted over REST runs as a Job, and succeeds in one connected trace', async () => {
    const task = await api.finish({ agent: 'boxed', input: {} });
    expect(task).toMatchObject({ state: 'succeeded', attempt: 1, output: { token: 'abc' } });
    const pods = cluster.kubelet.history.filter((pod) => pod.matches('jobs', { 'godmode/task': task.id }));
    expect(pods).toMatchObject([{ manifest: { spec: { containers: [{ image: 'main:1' }] } } }]);
    // The network policies select by these.
    expect(pods[0].manifest.metadata.labels).toMatchObject({
      'app.kubernetes.io/name': 'godmode',
      'app.kubernetes.io/instance': 'godmode',
      'app.kubernetes.io/component': 'job',
    });

    await until(() => collector.pathsIn(task.traceId).length >= 4);
    const paths = collector.pathsIn(task.traceId);
    expect(paths).toContain('POST /v1/tasks > send boxed > process boxed > invoke_agent boxed');
    expect(collector.spans.filter(({ traceId }) => traceId === task.traceId)).toHaveLength(paths.length);
  });

  test("the config and the providers' keys reach the supervisors, and workers hold no secret of theirs", () => {
    const envOf = ({ process }) => readFileSync(`/proc/${process.pid}/environ`, 'utf8');
    const supervisor = envOf(release.pods('supervisor')[0]);
    expect(readFileSync(/GODMODE_CONFIG=([^\0]+)/.exec(supervisor)[1], 'utf8')).toBe(CONFIG);
    for (const secret of [
      'provider-key',
      keys.GODMODE_ADMIN_KEY,
      keys.GODMODE_SECRET,
      stack.postgres.url,
      'KUBECONFIG',
    ]) {
      expect(supervisor).toContain(secret);
      expect(envOf(podsOf('main')[0])).not.toContain(secret);
    }
  });

  test.each([
    ['supervisor', 'jobs', 'create', 'jobs', true],
    ['supervisor', 'fleet', 'create', 'jobs', false],
    ['supervisor', 'jobs', 'get', 'secrets', false],
    ['supervisor', 'jobs', 'create', 'pods', false],
    ['worker', 'jobs', 'create', 'jobs', false],
  ])('whether the %s may, in %s, %s %s is %s', async (account, namespace, verb, resource, allowed) => {
    const resourceAttributes = { namespace, verb, resource, group: resource === 'jobs' ? 'batch' : '' };
    const { status } = await cluster.api.post('/apis/authorization.k8s.io/v1/subjectaccessreviews', {
      spec: { user: `system:serviceaccount:fleet:godmode-${account}`, resourceAttributes },
    });
    expect(status.allowed).toBe(allowed);
  });

  test('a pool with no pod gets tasks, shows them where the ServiceMonitor looks, and runs them once it is back', async () => {
    await until(() => podsOf('rare').length === 0);
    const task = await api.client.submit({ agent: 'rare' });
    await api.reasonIs(task, 'no_worker');

    const { spec } = await cluster.api.get(
      '/apis/monitoring.coreos.com/v1/namespaces/fleet/servicemonitors/godmode',
    );
    const [{ port, path, authorization }] = spec.endpoints;
    const key = (await release.secret(authorization.credentials.name))[authorization.credentials.key];
    const targets = cluster.kubelet.podsIn('fleet', spec.selector.matchLabels);
    expect(targets).toHaveLength(2);
    for (const pod of targets) {
      const { text } = await apiAt(`http://127.0.0.1:${pod.hostPort(port)}`, key).http('GET', path);
      expect(text).toContain('godmode_pool_tasks{pool="rare"} 1\n');
    }

    await scale('worker-rare', 1);
    expect((await api.client.wait(task.id)).output).toBe('awake');
    await scale('worker-rare', 0);
  });

  test('an upgrade whose migration fails replaces nothing', async () => {
    const before = await cluster.api.get(deployment('supervisor'));
    const postgres = { url: stack.postgres.url.replace(/postgres$/, 'missing') };
    await expect(release.upgrade({ ...valuesFor('2'), postgres })).rejects.toThrow(
      'pre-upgrade hooks failed',
    );
    expect((await cluster.api.get(deployment('supervisor'))).spec).toEqual(before.spec);
    expect((await release.secret('godmode-urls')).GODMODE_DATABASE_URL).toBe(stack.postgres.url);
  });

  test('an upgrade under load replaces every pod, fails no task, spends no retry and keeps the keys', async () => {
    const old = [...release.pods('supervisor'), ...podsOf('main')];
    const ledger = join(stack.folder, 'ledger');
    const gate = stack.gate();
    const held = await api.client.submit({ agent: 'steady', input: { ledger, gate: gate.path } });
    const hold = await startHold();
    const job = await api.client.submit({ agent: 'boxed', input: { holdAt: hold.url } });
    await Promise.all([api.logged(held, 'started'), api.logged(job, 'started')]);

    const tasks = [];
    let isUpgrading = true;
    async function keepBusy() {
      while (isUpgrading) tasks.push(await api.finish({ agent: 'steady', input: { ledger, ms: 200 } }));
    }
    const load = Promise.all(Array.from({ length: 4 }, keepBusy));
    try {
      await release.upgrade(valuesFor('2'), '--wait');
      // Only the worker that has the held task is left, and it has outlived its supervisor.
      await until(() => old.filter((pod) => pod.process.isRunning).length === 1);
      gate.open();
      await hold.release();
      tasks.push(await api.client.wait(held.id));
      await Promise.all(old.map((pod) => pod.ended));
    } finally {
      isUpgrading = false;
      await load;
    }

    const outcomes = new Set([...tasks, await api.client.wait(job.id)].map(({ state }) => state));
    expect(outcomes).toEqual(new Set(['succeeded']));
    expect(await stack.postgres.query('SELECT id FROM godmode.tasks WHERE failures + losses > 0')).toEqual(
      [],
    );
    expect(readFileSync(ledger, 'utf8').trim().split('\n').sort()).toEqual(tasks.map(({ id }) => id).sort());
    expect(await api.attemptsOf(job)).toHaveLength(1);
    expect(new Set(tasks.map(({ output }) => output.pod)).size).toBeGreaterThan(2);

    expect(await Promise.all(old.map((pod) => pod.process.exited))).toEqual([0, 0, 0, 0]);
    expect(cluster.kubelet.crashes).toEqual([]);
    expect(await release.secret('godmode-keys')).toEqual(keys);
    // What the autoscalers chose is left as it was.
    expect([release.pods('supervisor').length, podsOf('rare').length]).toEqual([2, 0]);
  }, 240_000);
});
