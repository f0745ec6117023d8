import { script, scriptedAgent } from '../../support/scripted.js';
import { until } from '../../support/process.mjs';
import { CORE, JOBS, NAMESPACE } from './rig.js';

const DONE = 'return { output: "done" }';

export function describeFailures(rig) {
  const submit = (agent = 'box') => rig.api.client.submit(script(agent, DONE));
  const succeeds = async (task) =>
    expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 'done', attempt: 1, reason: null });

  describe('G7: a pod that does not start says why, and starts once that is mended', () => {
    test('no node can take it', async () => {
      rig.cluster.kubelet.unschedulable(() => '0/3 nodes are available: 3 Insufficient memory.');
      const task = await submit();
      await rig.reasonMatches(task, /No node can take its pod.*Insufficient memory/);
      rig.cluster.kubelet.unschedulable();
      await succeeds(task);
    });

    test.each([
      ['pods', 'pod'],
      ['count/jobs.batch', 'Job'],
    ])('the quota of %s is used up', async (resource, object) => {
      const quota = `${CORE}/resourcequotas/tight`;
      await rig.cluster.api.post(`${CORE}/resourcequotas`, {
        metadata: { name: 'tight' },
        spec: { hard: { [resource]: '0' } },
      });
      await until(async () => (await rig.cluster.api.get(quota)).status.used);
      const task = await submit();
      await rig.reasonMatches(
        task,
        new RegExp(`quota has no room for its ${object} .*exceeded quota: tight`),
      );
      await rig.cluster.api.delete(quota);
      await succeeds(task);
    });

    test('admission refuses it', async () => {
      const limits = [{ type: 'Container', max: { memory: '64Mi' } }];
      await rig.cluster.api.post(`${CORE}/limitranges`, { metadata: { name: 'small' }, spec: { limits } });
      const task = await submit();
      await rig.reasonMatches(
        task,
        /Kubernetes refuses its pod \(maximum memory usage per Container is 64Mi/,
      );
      await rig.cluster.api.delete(`${CORE}/limitranges/small`);
      await succeeds(task);
    });

    test('an admission webhook hangs, which is no outage', async () => {
      const mend = await rig.cluster.controlPlane.stallJobs(JOBS);
      const task = await submit();
      await rig.reasonMatches(task, /neither makes nor refuses its Job.*admission webhooks/).finally(mend);
      await succeeds(task);
    });

    test('but a Job that will never be valid fails at once', async () => {
      await rig.put('greedy', { sandbox: { cpu: 1e30 } });
      const task = await rig.api.finish(script('greedy', DONE, { retry: { attempts: 3 } }));
      const message = expect.stringMatching(/^Kubernetes refuses its Job .*quantities must match/);
      expect(task).toMatchObject({ attempt: 1, error: { code: 'launch_failed', message } });
    });

    test('its image cannot be pulled, and it fails if that lasts', async () => {
      await rig.put('unknown', { image: 'test/unknown:1' });
      const task = await submit('unknown');
      const { state, reason } = await rig.reasonMatches(task, /test\/unknown:1 cannot be pulled/);
      expect([state, reason.code]).toEqual(['running', 'starting']);

      await rig.replace(1, { env: { GODMODE_JOB_START_TIMEOUT: '1s' } });
      expect((await rig.api.client.wait(task.id)).error).toEqual({
        code: 'launch_failed',
        message: expect.stringMatching(
          /^It did not start within 1s. The image test\/unknown:1 cannot be pulled/,
        ),
      });
      await rig.replace(1);
    });
  });

  describe('a pod that ends with no result', () => {
    test.each([
      [
        'console.error("one\\ntwo"); process.exit(3)',
        2,
        /code 3 and gave no result. Its last lines:\none\ntwo$/,
      ],
      ['process.exit(65)', 1, /code 65/],
      [
        'console.log("one\\ntwo"); process.exit(0)',
        2,
        /code 0 .* must POST \/v1\/attempt\/result first. Its last lines:\none\ntwo$/,
      ],
    ])('fails with its code: %s', async (code, attempt, message) => {
      const task = await rig.api.finish(script('box', code, { retry: { attempts: 2, backoff: 0 } }));
      expect(task).toMatchObject({
        attempt,
        error: { code: 'agent_error', message: expect.stringMatching(message) },
      });
    });

    test('says that it filled its /tmp, which is no loss of a node', async () => {
      const task = await rig.held({ retry: { attempts: 1 } });
      expect(task.pod.manifest.spec.volumes).toEqual([{ name: 'scratch', emptyDir: { sizeLimit: '1Gi' } }]);
      await task.pod.evict('Usage of EmptyDir volume "scratch" exceeds the limit "1Gi". ');
      expect(await rig.api.client.wait(task.id)).toMatchObject({
        attempt: 1,
        error: { code: 'too_large', message: expect.stringMatching(/"1Gi".*Raise tmpSize/) },
      });
    });

    test('says that it ran out of memory', async () => {
      await rig.put('small', { sandbox: { memory: '64MB' } });
      const task = await rig.api.finish(
        script('small', 'const kept = Buffer.alloc(2e8, 1); await at("never"); return kept'),
      );
      expect(task.error).toEqual({
        code: 'out_of_memory',
        message: expect.stringMatching(/64MB.*sandbox.memory/),
      });
    });

    test('says that its image no longer has the agent', async () => {
      const folder = rig.stack.write({ 'agent.js': scriptedAgent({ name: 'moved', mode: 'dynamic' }) });
      await rig.register(folder);
      rig.stack.write({ 'agent.js': scriptedAgent({ name: 'moved', mode: 'dynamic', version: 2 }) }, folder);
      const { error } = await rig.api.finish(script('moved', ''));
      expect(error).toEqual({
        code: 'launch_failed',
        message: expect.stringContaining('no version 1 of "moved"'),
      });
    });

    test.each([
      ['is evicted', ({ pod }) => pod.evict(), /evicted \(The node was low on resource/],
      ['is deleted', ({ pod }) => rig.cluster.api.delete(`${CORE}/pods/${pod.name}`), /pod was deleted/],
      ['loses its Job', ({ id }) => rig.cluster.api.delete(`${JOBS}/box-${id}-1`), /was deleted/],
    ])('spends no retry if it %s', async (_name, disrupt, message) => {
      const task = await rig.held();
      await disrupt(task);
      await rig.podOf(task, 2);
      task.open();
      expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 2 });
      const [first] = await rig.api.attemptsOf(task);
      expect(first).toMatchObject({ outcome: 'lost', error: { message: expect.stringMatching(message) } });
    });

    test("spends no retry if it is a pool's, and is drained from its node", async () => {
      const code = 'ctx.log("here"); if (ctx.task.attempt === 1) await new Promise(() => {}); return "done"';
      const task = await rig.api.client.submit(script('boxed', code));
      await rig.api.logged(task, 'here');
      const { name } = await rig.podOf(task);
      const eviction = {
        apiVersion: 'policy/v1',
        kind: 'Eviction',
        metadata: { name, namespace: NAMESPACE },
      };
      await rig.cluster.api.post(`${CORE}/pods/${name}/eviction`, eviction);
      expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 'done' });
      expect(await rig.outcomesOf(task)).toEqual(['lost', 'succeeded']);
    });
  });

  describe('a pod is deleted', () => {
    test('on cancel, from any replica', async () => {
      const { id, pod } = await rig.held();
      await rig.replicas[1].client.cancel(id);
      await pod.ended;
      expect(pod.process.child.signalCode).toBe('SIGTERM');
    });

    test('at its timeout', async () => {
      const task = await rig.api.finish(script('box', 'await at("never")', { timeout: 500 }));
      expect(task.error).toEqual({ code: 'timeout', message: 'The attempt ran past its timeout of 500ms.' });
    });

    test("if it has no attempt, but not if it is another installation's", async () => {
      const task = await rig.held();
      const [{ metadata, spec }] = await rig.cluster.api.list(JOBS);
      const copy = (name, installation) => {
        const labels = { 'godmode/installation': installation };
        const template = { metadata: { labels }, spec: spec.template.spec };
        return rig.cluster.api.post(JOBS, { metadata: { name, labels }, spec: { template, suspend: true } });
      };
      await copy('foreign', 'another');
      await copy('stray', metadata.labels['godmode/installation']);
      await until(async () => !(await rig.cluster.api.find(`${JOBS}/stray`)));
      await rig.cluster.api.delete(`${JOBS}/foreign`);

      await rig.cluster.api.delete(`${JOBS}/${metadata.name}`, { propagationPolicy: 'Orphan' });
      await until(async () => !(await rig.cluster.api.find(`${JOBS}/${metadata.name}`)));
      await rig.api.client.cancel(task.id);
      await task.pod.ended;
      await rig.cluster.api.delete(`${CORE}/secrets/${metadata.name}`);
    });
  });
}
