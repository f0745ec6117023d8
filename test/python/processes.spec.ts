import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { isAlive } from '../support/alive.js';
import { startCollector } from '../support/collector.js';
import { until } from '../support/process.mjs';
import { describeWith, describeWithNamespaces } from '../support/suites.js';
import { logsOf, pythonStack } from './support.js';

const AGENTS = join(__dirname, 'agents');
const ONCE = { attempts: 1 };

describeWith(['TEST_PYTHON'], "Python agents' processes", () => {
  let stack, collector, api, worker, traces;
  const run = (agent, input) => api.client.run({ agent, input });
  const hooks = () => readFileSync(join(traces, 'hooks'), 'utf8').trim().split('\n');
  const startWorker = () => stack.worker(api, AGENTS, { TRACES: traces, PRIVATE: 'x' });

  beforeAll(async () => {
    collector = await startCollector();
    stack = await pythonStack(collector.env);
    traces = stack.write({ hooks: '' });
    api = await stack.supervisor();
    worker = await startWorker();
  });
  afterAll(async () => {
    await stack.stop();
    collector.stop();
  });

  describe.each(['host', 'runner'])('in a %s', (agent) => {
    test('print and logging become logs, once each, though the task replays', async () => {
      const task = await api.finish({ agent, input: 'talk' });
      expect(await logsOf(api, task)).toEqual([
        { message: 'one 2' },
        { message: 'three 4', fields: { level: 'info', logger: 'shop', order: 5 } },
        { message: 'six' },
        { message: 'seven', fields: { eight: 8 } },
        { message: 'ten' },
      ]);
      const events = await api.eventsOf(task);
      expect(events.filter(({ type }) => ['progress', 'text'].includes(type))).toMatchObject([
        { data: { fraction: 0.5, note: 'half' } },
        { data: { text: 'nine' } },
      ]);
    });

    test('an error has its class, its cause and its traceback', async () => {
      const { error, attempt } = await api.finish({ agent, input: 'raise' });
      expect({ attempt, ...error }).toMatchObject({
        attempt: 1,
        code: 'agent_error',
        name: 'FatalError',
        message: 'The order has no size',
        cause: { name: 'KeyError', message: "'size'" },
      });
      expect(error.stack).toMatch(/^Traceback[^]*processes.py", line \d+, in behave\n +raise FatalError/);
      expect(error.stack).not.toContain('_runtime');
    });

    test('sys.exit fails only its attempt', async () => {
      const { error } = await api.finish({ agent, input: 'exit', retry: ONCE });
      expect(error.message).toBe('The agent called sys.exit(2). Return a value or raise instead.');
    });

    test('a process that dies is replaced', async () => {
      expect(await api.finish({ agent, input: 'die', retry: { backoff: 0 } })).toMatchObject({
        state: 'succeeded',
      });
    });

    test('memory is capped', async () => {
      const { error } = await api.finish({ agent, input: 'hoard', retry: ONCE });
      expect(error).toMatchObject({ code: 'out_of_memory', message: expect.stringContaining('400MB') });
    });

    test("spans join the task's trace", async () => {
      const { traceId } = await api.finish({ agent, input: 'trace' });
      const path = `POST /v1/tasks > send ${agent} > process ${agent} > invoke_agent ${agent} > think > look`;
      await until(() => collector.pathsIn(traceId).includes(path));
      expect(collector.spans.find((span) => span.traceId === traceId && span.name === 'think')).toMatchObject(
        {
          attributes: { depth: 3 },
        },
      );
    });
  });

  test('a host lasts, and a set has the same order in every process', async () => {
    expect(await run('host', 'pid')).toBe(await run('host', 'pid'));
    expect(await run('runner', 'order')).toEqual(await run('host', 'order'));
  });

  test("a runner's usage is recorded", async () => {
    const [{ cpuMs, memoryBytes }] = await api.attemptsOf(
      await api.finish({ agent: 'runner', input: 'pid' }),
    );
    expect(Math.min(cpuMs, memoryBytes - 10e6)).toBeGreaterThan(0);
  });

  test('a cancel cancels the asyncio task, and the host goes on', async () => {
    const [{ path }, pid] = [stack.gate(), await run('host', 'pid')];
    const task = await api.client.submit({ agent: 'host', input: { cancel: path } });
    await api.logged(task, 'waiting');
    await api.client.cancel(task.id);
    await until(() => existsSync(path));
    expect(await run('host', 'pid')).toBe(pid);
  });

  test('a handler that blocks the loop is named with its line, and other agents run on', async () => {
    const gate = stack.gate();
    const task = await api.client.submit({ agent: 'host', input: { block: gate.path } });
    const blocked = /^The agent "host" has blocked the event loop for 3s, at \S+processes.py:\d+\./;
    await until(async () => (await logsOf(api, task)).some(({ message }) => blocked.test(message)));
    await until(async () => (await api.client.agent('host')).workers === 0);
    expect(await run('hooked')).toMatchObject({ reaches_api: true });
    gate.open();
    expect((await api.client.wait(task.id)).state).toBe('succeeded');
    await api.online('host');
  });

  test('a host that is still blocked after a timeout is replaced', async () => {
    const pid = await run('host', 'pid');
    const { error } = await api.finish({
      agent: 'host',
      input: { block: '/never' },
      timeout: 100,
      retry: ONCE,
    });
    expect(error.code).toBe('timeout');
    expect(await run('host', 'pid')).not.toBe(pid);
  });

  test('state lasts until failed health checks restart the host', async () => {
    const { tasks } = await run('hooked');
    expect(await run('hooked')).toMatchObject({ tasks: tasks + 1 });
    writeFileSync(join(traces, 'sick'), '');
    await until(() => hooks().length >= 2);
    rmSync(join(traces, 'sick'));
    expect(await run('hooked')).toMatchObject({ tasks: 1 });
    expect(hooks().slice(0, 3)).toEqual(['start', 'stop', 'start']);
  });

  describeWithNamespaces([], 'the sandbox', () => {
    test("a runner sees none of the worker's files and variables", async () => {
      const path = join(stack.write({ secret: 'mine' }), 'secret');
      expect((await run('host', { read: path })).text).toBe('mine');
      const { text, variables } = await run('runner', { read: path });
      expect(text).toBeNull();
      expect(variables).not.toContain('PRIVATE');
      expect((await run('runner', { read: join(AGENTS, 'note.txt') })).text).toBeNull();
    });

    test('a runner with no network has steps, and the files that it names', async () => {
      expect((await api.finish({ agent: 'offline', input: 'talk' })).state).toBe('succeeded');
      expect((await run('offline', { read: join(AGENTS, 'note.txt') })).text).toBe('named\n');
    });
  });

  test('a worker that stops lets a task finish, and then calls stop', async () => {
    const gate = stack.gate();
    const task = await api.client.submit({ agent: 'host', input: { gate: gate.path } });
    await api.logged(task, 'waiting');
    const stopped = worker.stop();
    await worker.printed('Waiting for 1 running attempts');
    gate.open();
    expect(await stopped).toBe(0);
    expect(await api.client.wait(task.id)).toMatchObject({ output: 'passed', attempt: 1 });
    expect(hooks().at(-1)).toBe('stop');
  });

  test('a host does not outlive a worker that is killed', async () => {
    worker = await startWorker();
    const pid = await run('host', 'pid');
    await worker.stop('SIGKILL');
    await until(() => !isAlive(pid));
  });
});
