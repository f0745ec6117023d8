import { freePort, until } from '../../support/process.mjs';
import { script } from '../../support/scripted.js';
import { apiAt, Stack } from '../../support/stack.js';
import { CORE, JOBS, WORKER_KEY } from './rig.js';

export function describeImages(rig) {
  const finish = (code, rest) => rig.api.finish(script('box', code, rest));

  describe('an image agent', () => {
    test('reads its task, gets its variables and gives its output, in one trace', async () => {
      const task = await finish('return { output: { attempt, env: process.env } } // \0 😀');
      const { attempt, env } = task.output;
      expect(attempt).toMatchObject({
        task: { id: task.id, attempt: 1, mode: 'dynamic' },
        input: task.input,
      });
      expect(env).toMatchObject({
        NAMED: 'yes',
        TRACEPARENT: expect.stringContaining(task.traceId),
        OPENAI_BASE_URL: `${rig.balancer.url}/openai/v1`,
        OPENAI_API_KEY: env.GODMODE_KEY,
      });
      expect([env.UNNAMED, env.ABSENT, env.KUBECONFIG]).toEqual([undefined, undefined, undefined]);
      expect((await apiAt(rig.api.url, env.GODMODE_KEY).http('GET', '/v1/attempt')).status).toBe(401);
      const path = 'POST /v1/tasks > send box > process box > invoke_agent box';
      await until(() => rig.collector.pathsIn(task.traceId).includes(path));
    });

    test.each([
      ['the embedded database', []],
      ['Postgres alone', ['postgres']],
    ])('runs on %s too, in the same namespace', async (_name, servers) => {
      const port = await freePort();
      const stack = await Stack.create(servers, { ...rig.env, GODMODE_JOB_URL: `http://127.0.0.1:${port}` });
      try {
        const { client } = await stack.supervisor({ port });
        await client.putAgent('box', { image: 'test/box:1' });
        expect(await client.run(script('box', 'return { output: 1 }'))).toBe(1);
        await rig.drained();
      } finally {
        await stack.stop();
      }
    });

    test('gets the outputs of the nodes before it in a graph', async () => {
      const tasks = {
        a: script('box', 'return { output: null }'),
        b: { ...script('box', 'return { output: attempt.inputs }'), after: ['a'] },
      };
      const { body } = await rig.api.http('POST', '/v1/graphs', { body: { tasks } });
      expect((await rig.api.client.wait(body.id)).output).toEqual({ a: null, b: { a: null } });
    });

    test('is retried after an error, unless it says not to', async () => {
      const retry = { attempts: 2, backoff: 0 };
      const error = { code: 'agent_error', message: 'no luck' };
      expect(await finish('return { error: "no luck" }', { retry })).toMatchObject({ attempt: 2, error });
      const fatal = 'return { error: { message: "no luck" }, retryable: false }';
      expect(await finish(fatal, { retry })).toMatchObject({ attempt: 1, error });
    });

    test('records a step, parks without a pod, and is undone', async () => {
      const task = await finish(`
        if (attempt.undoing) {
          const { name, result } = await call('POST', '/v1/attempt/undo');
          await call('PUT', '/v1/attempt/steps/' + name, { result: 'undid ' + result });
          return { output: null };
        }
        if ((await call('POST', '/v1/attempt/steps/pay/begin', { undo: true })).idempotencyKey)
          await call('PUT', '/v1/attempt/steps/pay', { result: 'attempt ' + attempt.task.attempt });
        const { state } = await call('PUT', '/v1/attempt/waits/rest', { kind: 'sleep', request: { duration: '1s' } });
        return state === 'waiting' ? { parked: true } : { error: 'no luck' };`);
      const undo = await rig.api.client.wait(task.undo.taskId);
      expect([task.error.message, undo.state]).toEqual(['no luck', 'succeeded']);
      expect((await rig.api.client.step(undo.id, 'pay')).output).toBe('undid attempt 1');
    });

    test('is not run to undo only its children', async () => {
      const child = script(
        'box',
        `if (attempt.undoing) await call('POST', '/v1/attempt/undo');
        else await call('POST', '/v1/attempt/steps/pay/begin', { undo: true });
        await call('PUT', '/v1/attempt/steps/pay', { result: attempt.undoing });
        return { output: 1 };`,
      );
      const task = await finish(`
        if (attempt.undoing) return at('/never');
        const { state } = await call('PUT', '/v1/attempt/waits/child', { kind: 'call', request: ${JSON.stringify(child)} });
        return state === 'waiting' ? { parked: true } : { error: 'no luck' };`);
      const undo = await rig.api.client.wait(task.undo.taskId);
      const [ofChild] = await rig.api.childrenOf(undo);
      expect([undo.state, (await rig.api.client.step(ofChild.id, 'pay')).output]).toEqual([
        'succeeded',
        true,
      ]);
    });

    test('has its output checked against its schema', async () => {
      await rig.put('typed', { output: { type: 'integer' } });
      const task = await rig.api.finish(script('typed', 'return { output: "one" }'));
      expect(task.error).toEqual({ code: 'invalid_output', message: 'output: must be integer' });
    });

    test('with no network, gets no Job until a supervisor knows of a network policy', async () => {
      await rig.put('closed', { sandbox: { network: false } });
      const env = { GODMODE_JOB_NETWORK_POLICY: '' };
      await Promise.all([0, 1].map((index) => rig.replace(index, { signal: 'SIGTERM', env })));
      const task = await rig.api.client.submit(script('closed', 'return { output: 1 }'));
      // A later task of another agent has had its Job, so the launcher has passed this one over.
      expect(await rig.api.client.run(script('box', 'return { output: 2 }'))).toBe(2);
      expect(await rig.api.client.get(task.id)).toMatchObject({ attempt: 0, reason: { code: 'no_sandbox' } });

      await Promise.all([0, 1].map((index) => rig.replace(index, { signal: 'SIGTERM' })));
      expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 1 });
    });

    test('has a locked-down Job, with names that Kubernetes takes and no token in its spec', async () => {
      const sandbox = { memory: '128MB', cpu: 0.5, network: false };
      await rig.put('My_Agent.v2_', { sandbox });
      const labels = { 'a/b': 'Müller & Söhne', kind: 'plain' };
      const task = await rig.held({ agent: 'My_Agent.v2_', tenant: 'Acme GmbH', labels });
      const [{ metadata, spec }] = await rig.cluster.api.list(JOBS);
      expect(metadata.name).toBe(`my-agent-v2-${task.id}-1`);
      expect(spec.template.metadata.labels).toMatchObject({
        team: 'blue',
        'godmode/network': 'false',
        'godmode/tenant': expect.stringMatching(/^acme-gmbh-\w{10}$/),
        'task.godmode/kind': 'plain',
      });
      expect(spec.template.spec).toMatchObject({
        automountServiceAccountToken: false,
        runtimeClassName: 'sandboxed',
        tolerations: [{ key: 'agents' }],
        containers: [
          {
            resources: { limits: { memory: '128Mi', cpu: '500m' } },
            securityContext: { readOnlyRootFilesystem: true },
          },
        ],
      });
      expect(JSON.stringify(spec)).not.toContain('gma.');
      task.open();
      expect((await rig.api.client.wait(task.id, { tenant: task.tenant })).state).toBe('succeeded');
    });

    test("has its command's words kept as they are", async () => {
      const words = '$(GODMODE_URL) $$';
      await rig.put('worded', {
        command: [process.execPath, '-e', 'console.error(process.argv[1]); process.exit(1)', words],
      });
      const { error } = await rig.api.finish(script('worded', ''));
      expect(error.message.split('\n').at(-1)).toBe(words);
    });

    test('belongs to the first pod that asks, on any replica, and a wrong result changes nothing', async () => {
      const task = await rig.held();
      const { data } = await rig.cluster.api.get(`${CORE}/secrets/box-${task.id}-1`);
      const as = (pod) => apiAt(rig.replicas[1].url, `${atob(data.token)}~${pod}`);
      const [own, twin] = [as(task.pod.manifest.metadata.uid), as('another-pod')];
      expect((await own.http('GET', '/v1/attempt')).body.task.id).toBe(task.id);
      expect((await twin.http('GET', '/v1/attempt')).body.detail).toMatch(/Another pod/);
      expect((await twin.http('POST', '/v1/attempt/result', { body: { output: 0 } })).status).toBe(403);
      expect((await rig.api.http('GET', '/v1/attempt')).status).toBe(403);
      for (const body of [{}, { output: 1, error: 'both' }, { outptu: 1 }]) {
        expect((await own.http('POST', '/v1/attempt/result', { body })).status).toBe(400);
      }
      task.open();
      expect(await rig.api.client.wait(task.id)).toMatchObject({ output: 1 });
    });

    test('is registered only by an admin, with its faults named', async () => {
      const put = (body, api = rig.api) => api.http('PUT', '/v1/agents/wrong', { body });
      expect((await put({ image: 'a' }, apiAt(rig.api.url, WORKER_KEY))).status).toBe(403);
      for (const [body, path] of [
        [{}, 'image'],
        [{ image: 'two words' }, 'image'],
        [{ image: 'a', mode: 'persistent' }, 'mode'],
        [{ image: 'a', name: 'other' }, 'name'],
        [{ image: 'a', input: { type: 'thing' } }, 'input'],
        [{ image: 'a', sandbox: { files: ['x'] } }, 'sandbox.files'],
      ]) {
        expect((await put(body)).body).toMatchObject({ status: 400, issues: [{ path }] });
      }
    });

    test('is deleted on every replica, but not while it has a task', async () => {
      expect(await rig.put('brief')).toMatchObject({ mode: 'dynamic', status: 'online' });
      const task = await rig.api.client.submit(script('brief', '', { delay: '1h' }));
      expect((await rig.api.http('DELETE', '/v1/agents/brief')).status).toBe(409);
      await rig.api.client.cancel(task.id);
      expect((await rig.api.http('DELETE', '/v1/agents/brief')).status).toBe(204);
      expect((await rig.replicas[1].http('GET', '/v1/agents/brief')).status).toBe(404);
    });
  });
}
