import { until } from '../../support/process.mjs';
import { script, scriptedAgent } from '../../support/scripted.js';
import { CORE, POOL, WORKER_KEY } from './rig.js';

export function describePools(rig) {
  describe('a pool', () => {
    test("has its attempt's spans in the task's trace, and its Job named in the attempt", async () => {
      const task = await rig.api.finish(script('boxed', 'return 1'));
      expect(await rig.api.attemptsOf(task)).toMatchObject([{ workerName: `boxed-${task.id}-1` }]);
      const path = 'POST /v1/tasks > send boxed > process boxed > invoke_agent boxed';
      await until(() => rig.collector.pathsIn(task.traceId).includes(path));
    });

    test('registers the built-in agents as Jobs too', async () => {
      const task = await rig.api.finish({
        agent: 'assistant',
        input: { prompt: 'Hello' },
        retry: { attempts: 1 },
      });
      expect(task).toMatchObject({ error: { code: 'no_model' }, routing: expect.stringContaining('Job') });
    });

    test("gives an attempt to one process only, and a pod's token makes no worker", async () => {
      const task = await rig.api.client.submit(
        script('boxed', 'ctx.log("here"); await new Promise(() => {})'),
      );
      await rig.api.logged(task, 'here');
      const { manifest } = await rig.podOf(task);
      const { data } = await rig.cluster.api.get(`${CORE}/secrets/boxed-${task.id}-1`);
      const env = { GODMODE_URL: rig.api.url, GODMODE_KEY: `${atob(data.token)}~${manifest.metadata.uid}` };
      const other = rig.stack.write({ 'new.js': scriptedAgent({ name: 'new' }) });
      for (const args of [manifest.spec.containers[0].command.slice(2), ['worker', other, '--no-builtins']]) {
        const { code, stderr } = await rig.stack.godmode(args, { env }).result();
        expect([code, stderr]).toEqual([1, expect.stringContaining('already taken this attempt')]);
      }
      expect((await rig.api.http('GET', '/v1/agents/new')).status).toBe(404);
      await rig.api.client.cancel(task.id);
    });

    test("has images registered by an admin alone, and they outlast a worker's hello", async () => {
      const folder = rig.stack.write({
        'boxed.js': scriptedAgent({ name: 'boxed', mode: 'dynamic', description: 'changed' }),
        'host.js': scriptedAgent({ name: 'host' }),
        'box.yaml': 'name: from-yaml\nimage: test/box:1',
      });
      const asWorker = { GODMODE_KEY: WORKER_KEY, GODMODE_IMAGE: '' };
      expect(await rig.register(folder, asWorker)).toMatchObject({
        code: 1,
        stderr: expect.stringContaining('Only an admin'),
      });

      const worker = await rig.stack.worker(rig.api, folder, asWorker);
      await worker.printed(/Only an admin.*from-yaml, boxed/);
      expect((await rig.api.http('GET', '/v1/agents/from-yaml')).status).toBe(404);
      expect((await rig.api.client.agent('boxed')).description).toBe('');
      expect((await rig.api.finish(script('boxed', ''))).routing).toContain(POOL.GODMODE_IMAGE);
      expect(await rig.api.client.run(script('host', 'return process.ppid'))).toBe(worker.pid);
      await worker.stop();

      await rig.register(rig.stack.write({ 'box.yaml': 'name: from-yaml\nimage: test/box:1' }));
      expect(await rig.api.client.run(script('from-yaml', 'return { output: 1 }'))).toBe(1);
    });

    test('registers nothing if a file has a fault', async () => {
      const folder = rig.stack.write({
        'a.yaml': 'name: fine\nimage: a',
        'b.yaml': 'name: wrong\nimage: [a]',
      });
      expect(await rig.register(folder)).toMatchObject({
        code: 1,
        stderr: expect.stringMatching(/b.yaml:2.*image/),
      });
      expect((await rig.api.http('GET', '/v1/agents/fine')).status).toBe(404);
    });

    test('resumes a task in the image that it began in', async () => {
      async function deploy(version) {
        const run = `async (input, ctx) => { if (input) await ctx.waitFor('go'); return ${version}; }`;
        const source = `export default { name: 'versioned', mode: 'dynamic', version: ${version}, run: ${run} }`;
        const folder = rig.stack.write({ 'agent.js': source });
        rig.cluster.kubelet.images[`test/versioned:${version}`] = rig.cluster.godmodeImage(folder);
        await rig.register(folder, { GODMODE_IMAGE: `test/versioned:${version}` });
      }
      await deploy(1);
      const early = await rig.api.client.submit({ agent: 'versioned', input: true });
      await rig.api.reasonIs(early, 'signal');
      await deploy(2);
      await rig.api.client.signal(early.id, 'go');
      expect(await rig.api.client.run({ agent: 'versioned', input: false })).toBe(2);
      expect(await rig.api.client.wait(early.id)).toMatchObject({
        output: 1,
        routing: expect.stringContaining('versioned:1'),
      });
    });
  });
}
