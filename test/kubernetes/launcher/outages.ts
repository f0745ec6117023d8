import { shell } from '../../support/launchers.js';
import { until } from '../../support/process.mjs';
import { script } from '../../support/scripted.js';
import { ApiProxy } from './api-proxy.js';
import { CORE } from './rig.js';

export function describeOutages(rig) {
  describe('G1: a Job', () => {
    let proxy;
    afterAll(() => proxy?.stop());

    test('outlives every supervisor, spends no retry and repeats no log line', async () => {
      const image = await rig.held();
      const gate = rig.stack.gate();
      const input = `echo before >&2; until [ -e ${gate.path} ]; do sleep 0.1; done; echo after >&2`;
      const pooled = await rig.api.client.submit(shell(input));
      await rig.api.logged(pooled, 'before');

      const meanwhile = () => rig.replace(1, { meanwhile: async () => [image.open(), gate.open()] });
      await rig.replace(0, { meanwhile });
      for (const task of [image, pooled]) {
        expect(await rig.api.client.wait(task.id)).toMatchObject({ state: 'succeeded', attempt: 1 });
      }
      const logs = (await rig.api.eventsOf(pooled)).filter(({ type }) => type === 'log');
      expect(logs.map(({ data }) => data.message)).toEqual(['before', 'after']);
    });

    test('that a dead replica left half made is finished by another, with no twin', async () => {
      const quota = `${CORE}/resourcequotas/tight`;
      await rig.cluster.api.post(`${CORE}/resourcequotas`, {
        metadata: { name: 'tight' },
        spec: { hard: { secrets: '1' } },
      });
      await until(async () => (await rig.cluster.api.get(quota)).status.used);
      let task;
      async function startAttemptAndDie() {
        task = await rig.api.client.submit(script('box', 'return { output: 1 }'));
        await rig.reasonMatches(task, /exceeded quota/);
        await rig.replace(0, { meanwhile: () => rig.cluster.api.delete(quota) });
      }
      await rig.replace(1, { meanwhile: startAttemptAndDie });
      expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 1, attempt: 1 });
      const pods = rig.cluster.kubelet.history.filter(({ name }) => name.includes(task.id));
      expect(pods).toHaveLength(1);
    });

    test('runs on while the API server is down, when new tasks wait and say why', async () => {
      const [finishing, crashing] = [await rig.held(), await rig.held()];
      await rig.cluster.controlPlane.stopApiServer();
      await until(async () => {
        const agents = await Promise.all(rig.replicas.map(({ client }) => client.agent('box')));
        return agents.every(({ status }) => status === 'offline');
      });
      const queued = await rig.api.client.submit(script('box', 'return { output: 1 }'));
      expect(await rig.reasonMatches(queued, /API server cannot be reached.*ECONNREFUSED/)).toMatchObject({
        state: 'queued',
      });
      finishing.open();
      expect((await rig.api.client.wait(finishing.id)).state).toBe('succeeded');
      crashing.pod.process.signal('SIGKILL');

      await rig.cluster.controlPlane.startApiServer();
      expect(await rig.api.client.wait(queued.id)).toMatchObject({ output: 1, attempt: 1 });
      expect((await rig.api.client.wait(crashing.id)).error.message).toMatch(/exited with code 137/);
    });

    test("is seen to end even if that happens while the watch's resource version expires", async () => {
      // An API server remembers no change from before its own start.
      await rig.cluster.controlPlane.stopApiServer();
      await rig.cluster.controlPlane.startApiServer();
      proxy = await ApiProxy.start(rig);
      const env = { KUBECONFIG: proxy.kubeconfig };
      await Promise.all([rig.replace(0, { env }), rig.replace(1, { env })]);
      const task = await rig.held();

      const expired = proxy.expireWatches(async () => {
        task.pod.process.signal('SIGKILL');
        await task.pod.ended;
      });
      expect((await rig.api.client.wait(task.id)).error.message).toMatch(/exited with code 137/);
      await expired;
      expect(proxy.expiries).toBeGreaterThan(0);
      expect(await rig.api.client.run(script('box', 'return { output: 1 }'))).toBe(1);
    });
  });
}
