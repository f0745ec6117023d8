import { Release } from '../support/kubernetes/chart.js';
import { Cluster, CLUSTER_PROGRAMS } from '../support/kubernetes/cluster.js';
import { postgresImage, redisImage } from '../support/kubernetes/database-images.js';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const VALUES = { trial: { enabled: true } };

describeWith([...CLUSTER_PROGRAMS, 'helm', 'postgres', 'redis'], 'a trial install', () => {
  let cluster, stack, release, notes, keys;

  beforeAll(async () => {
    [cluster, stack] = await Promise.all([Cluster.create(), Stack.create()]);
    await stack.godmode(['init', 'starter']).exited;
    cluster.kubelet.images = {
      'godmode:0.1.0': cluster.godmodeImage(stack.folder),
      'postgres:17': postgresImage(),
      'redis:7.4': redisImage(),
    };
    release = new Release(cluster, await cluster.namespace('trial'));
    notes = await release.install(VALUES, '--wait');
    keys = await release.secret('godmode-keys');
  }, 240_000);
  afterAll(() => Promise.all([cluster.stop(), stack.stop()]));

  test('gives a working system with one value set, and says how to get in', async () => {
    const api = await release.api(keys.GODMODE_ADMIN_KEY);
    expect((await api.http('GET', '/readyz')).body.status).toBe('ready');
    expect(await api.client.run({ agent: 'hello', input: { name: 'Ada' } })).toEqual({
      greeting: 'Hello, Ada!',
    });
    expect(notes).toContain("get secret godmode-keys -o jsonpath='{.data.GODMODE_ADMIN_KEY}'");
    expect(notes).toContain('Bull Board is at http://127.0.0.1:4700/queues');
  });

  test('passes helm test', async () => {
    expect(await release.test()).toMatch(/Phase: +Succeeded/);
    const [doctor, hello] = release.pods('test');
    expect(doctor.process.stdout).toContain('is ready (database up, queue up)');
    expect(hello.process.stdout).toContain('Hello, Helm!');
  });

  test('its tasks can be read after an uninstall and a new install', async () => {
    const before = await release.api(keys.GODMODE_ADMIN_KEY);
    const { id } = await before.finish({ agent: 'hello', input: { name: 'Grace' } });
    await release.uninstall();
    await until(() => ['postgres', 'supervisor', 'worker'].every((part) => release.pods(part).length === 0));

    // With no --wait, the hook starts before there is a supervisor.
    await release.install({ ...VALUES, supervisor: { replicas: 1 }, workerDefaults: { replicas: 0 } });
    expect(await release.secret('godmode-keys')).toEqual(keys);
    const after = await release.api(keys.GODMODE_ADMIN_KEY);
    expect((await after.client.get(id)).output).toEqual({ greeting: 'Hello, Grace!' });
  });
});
