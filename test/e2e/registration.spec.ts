import { randomUUID } from 'node:crypto';
import { readSettings } from '#settings';
import { bareWorker, helloOf } from '../support/bare-worker.js';
import { until } from '../support/process.mjs';
import { script, scriptedAgent } from '../support/scripted.js';
import { apiAt, Stack } from '../support/stack.js';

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

describe('a file that did not load', () => {
  const good = (name) => `export default { name: '${name}', run: () => 'done' };`;
  const env = () => ({ GODMODE_URL: api.url, LEDGER_URL: 'postgres://ada:hunter2@ledger' });
  const exitOf = async (files, ...options) =>
    (
      await stack
        .godmode(['worker', stack.write(files), '--no-builtins', ...options], { env: env() })
        .result()
    ).code;
  const reasonOf = async (agent) => (await api.client.submit({ agent })).reason;
  let worker;

  beforeAll(async () => {
    const names = ['payroll', 'invoice', 'lonely', 'absent'];
    await exitOf(Object.fromEntries(names.map((name) => [`${name}.js`, good(name)])), '--register-only');
    const files = {
      'fine.js': good('fine'),
      'a.js': `throw new Error('Cannot reach ' + process.env.LEDGER_URL);\n${good('payroll')}`,
      'b.js': `export default [{ name: 'invoice', concurency: 2, run() {} }];`,
      'c.yaml': 'name: fresh\ncommand: [cat',
    };
    worker = await stack.worker(api, stack.write(files), env());
  });

  test.each([
    ['payroll', /a.js:1: The file failed while loading: Cannot reach \$LEDGER_URL$/],
    ['invoice', /b.js:1: The agent "invoice" is not valid. concurency: unknown field/],
  ])(
    "G7: is quoted in the reason of %s, without the values of the worker's variables",
    async (agent, fault) => {
      expect(await reasonOf(agent)).toEqual({ code: 'no_worker', message: expect.stringMatching(fault) });
    },
  );

  test('is quoted in the refusal of an agent that has never loaded', async () => {
    await expect(reasonOf('fresh')).rejects.toThrow(
      /No agent named "fresh".*c.yaml:2: This is not valid YAML/,
    );
  });

  test("is not quoted for another agent, or to a key that may not call the file's", async () => {
    const { message } = await reasonOf('absent');
    expect(message).toMatch(/A file that may have it did not load on .* log has the fault/);
    expect(message).not.toMatch(/payroll|invoice|fresh|\.js|\.yaml/);

    const { key } = await api.client.keys.create({
      name: 'narrow',
      scopes: ['submit'],
      tenant: 'acme',
      agents: ['fine'],
    });
    const refused = await apiAt(api.url, key).http('POST', '/v1/tasks', { body: { agent: 'fresh' } });
    expect([refused.status, refused.text]).toEqual([403, expect.not.stringContaining('c.yaml')]);
  });

  test('is forgotten when its worker stops', async () => {
    await worker.stop();
    await until(async () => !(await reasonOf('payroll')).message.includes('did not load'));
  });

  test('is quoted even if its worker exits for having no agent', async () => {
    expect(await exitOf({ 'lonely.js': 'export default {' })).toBe(1);
    expect((await reasonOf('lonely')).message).toMatch(/lonely.js:1: Expected identifier/);
  });
});
