import { randomUUID } from 'node:crypto';
import { readSettings } from '#settings';
import { bareWorker, helloOf } from '../support/bare-worker.js';
import { script, scriptedAgent } from '../support/scripted.js';
import { Stack } from '../support/stack.js';

let stack, api;
beforeAll(async () => {
  stack = await Stack.create();
  api = await stack.supervisor();
});
afterAll(() => stack.stop());

describe('with no launcher', () => {
  test('G7: the task of an image agent waits, and says what to set', async () => {
    expect(await api.client.putAgent('box', { image: 'box:1' })).toMatchObject({
      image: 'box:1',
      status: 'offline',
    });
    const { reason } = await api.client.submit({ agent: 'box' });
    expect(reason).toEqual({ code: 'no_worker', message: expect.stringContaining('GODMODE_JOB_NAMESPACE') });
  });

  test("a registered pool gets tasks before it has a worker, and then runs them in the worker's runners", async () => {
    const folder = stack.write({ 'boxed.js': scriptedAgent({ name: 'boxed', mode: 'dynamic' }) });
    const env = { GODMODE_URL: api.url, GODMODE_POOL: 'main', GODMODE_IMAGE: 'pool:1' };
    const registered = await stack.godmode(['worker', folder, '--register-only'], { env }).result();
    expect(registered).toMatchObject({ code: 0, stdout: 'Registered boxed.\n' });
    const task = await api.client.submit(script('boxed', 'return ctx.task.mode'));
    expect(task.reason.code).toBe('no_worker');

    const worker = await stack.worker(api, folder, env);
    expect((await api.client.wait(task.id)).output).toBe('dynamic');
    expect(await api.attemptsOf(task)).toMatchObject([
      { workerName: expect.stringMatching(`:${worker.pid}$`) },
    ]);
    await expect(api.client.deleteAgent('boxed')).rejects.toThrow(/offers "boxed"/);
    await expect(api.client.putAgent('boxed', { image: 'box:1' })).rejects.toThrow(/offers "boxed"/);
    await worker.stop();
  });
});

test.each([
  [{ GODMODE_JOB_NAMESPACE: 'jobs' }, /GODMODE_JOB_URL: must be set/],
  [{ GODMODE_JOB_NAMESPACE: 'My Jobs' }, /GODMODE_JOB_NAMESPACE: must be the name/],
  [{ GODMODE_JOB_POD: 'runtimeClassName: gvisor' }, /GODMODE_JOB_POD: must be JSON/],
  [{ GODMODE_JOB_POD: '{"hostNetwork": true}' }, /GODMODE_JOB_POD.hostNetwork/],
])('the setting %j is refused by name', (env, message) => {
  expect(() => readSettings(env)).toThrow(message);
});

test("pods get the supervisor's tracing variables, but not its credentials", () => {
  const endpoint = { OTEL_EXPORTER_OTLP_ENDPOINT: 'http://collector:4318' };
  const env = { GODMODE_JOB_NAMESPACE: 'jobs', GODMODE_JOB_URL: 'http://godmode', ...endpoint };
  expect(readSettings({ ...env, OTEL_EXPORTER_OTLP_HEADERS: 'key=1' }).jobs.tracingEnv).toEqual(endpoint);
});

test('a worker that parks a task on reconnecting is not taken to have seen what ended while it was away', async () => {
  const worker = { id: randomUUID(), name: 'bare', pid: 1 };
  const connect = (attempts) => bareWorker(api, helloOf(['racer'], { worker, attempts }));

  const first = await connect([]);
  const { id } = await api.client.submit({ agent: 'racer' });
  await first.next(({ type }) => type === 'assign');
  const attempt = { taskId: id, attempt: 1 };
  const waits = ['yes', 'no'].map((name) => ({ name, kind: 'signal' }));
  for (const [index, wait] of waits.entries()) {
    first.send({
      type: 'message',
      seq: index + 1,
      ...attempt,
      message: { type: 'wait', ...wait, request: '{}' },
    });
  }
  await first.next(({ type, seq }) => type === 'ack' && seq === 2);
  first.socket.terminate();

  await api.client.signal(id, 'yes');
  const second = await connect([{ ...attempt, agent: 'racer', mode: 'persistent' }]);
  second.send({ type: 'end', seq: 3, ...attempt, outcome: { kind: 'parked', seen: 0, waits } });
  await second.next(({ type }) => type === 'ack');
  expect((await api.client.get(id)).state).not.toBe('waiting');
  second.socket.terminate();
});
