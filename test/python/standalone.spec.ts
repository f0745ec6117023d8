import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { bareWorker, helloOf } from '../support/bare-worker.js';
import { ModelServer } from '../support/model-server.mjs';
import { until } from '../support/process.mjs';
import { programs } from '../support/programs.mjs';
import { KEY, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { commandAgent, commandVariables, PYTHON_SOURCE } from './support.js';

describeWith(['TEST_PYTHON'], 'python -m godmode', () => {
  let stack, api, folder, models;
  /** What each task's handler and `stop` have said. */
  const notes = [];
  const server = createServer(async (request, response) => {
    notes[request.url.slice(1)].push(await text(request));
    response.end();
  });

  beforeAll(async () => {
    await once(server.listen(0, '127.0.0.1'), 'listening');
    stack = await Stack.create([], { GODMODE_LEASE: '10m' });
    models = await ModelServer.start();
    api = await stack.supervisor({ env: models.variables() });
    const code = readFileSync(join(__dirname, 'standalone/agents.py'), 'utf8');
    // The worker takes no agent from a hidden folder.
    folder = stack.write({
      '.code/agents.py': code,
      '.code/alone.py': code.slice(0, code.lastIndexOf('@agent')),
      '.code/broken.py': 'import godmode\n\nimport no_such_package\n',
      '.code/empty.py': '',
      '.code/guarded.py': 'from godmode import agent\nagent(approve=True)(lambda: 1)',
      'commands.yaml': JSON.stringify([
        ...['first', 'second', 'third'].map((name) => commandAgent(name, '.code/agents.py')),
        ...['broken', 'empty', 'guarded'].map((name) => commandAgent(name, `.code/${name}.py`)),
      ]),
    });
    await stack.worker(api, folder, commandVariables());
  });
  afterAll(async () => {
    await stack.stop();
    await models.stop();
    server.close();
  });

  function byHand(args, variables) {
    const env = { PYTHONPATH: PYTHON_SOURCE, GODMODE_URL: api.url, GODMODE_KEY: KEY, ...variables };
    return stack.start(programs.TEST_PYTHON, ['-m', 'godmode', ...args], { env, cwd: folder });
  }

  async function submit(action, rest) {
    const said = [];
    const notify = `http://127.0.0.1:${server.address().port}/${notes.push(said) - 1}`;
    const input = { do: action, notify };
    return { said, ...(await api.client.submit({ agent: 'first', input, retry: { attempts: 1 }, ...rest })) };
  }

  test("runs the task's agent between its start and stop, with the same hashes each time", async () => {
    const tasks = [await submit('return'), await submit('return')];
    const [one, other] = await Promise.all(tasks.map(({ id }) => api.client.wait(id)));
    expect(one.output).toEqual({ started: true, hash: other.output.hash });
    expect(tasks[0].said).toEqual(['finally', 'stopped']);
    const logs = (await api.eventsOf(one)).filter(({ type }) => type === 'log');
    expect(logs.map(({ data }) => data.message)).toEqual(['no line end']);
    expect(await api.client.run({ agent: 'second' })).toBe('second');
  });

  test('runs no `finally` of a handler that parks', async () => {
    const task = await submit('park');
    await api.reasonIs(task, 'signal');
    await api.client.signal(task.id, 'go', null);
    await api.client.wait(task.id);
    expect(task.said).toEqual(['stopped', 'finally', 'stopped']);
  });

  /** With no worker beside it, which would stop it too. */
  async function hangingAlone() {
    const agent = `alone-${notes.length}`;
    const worker = await bareWorker(api, helloOf([agent]));
    const task = await submit('hang', { agent });
    const { assignment } = await worker.next(({ type }) => type === 'assign');
    const process = byHand(['.code/alone.py'], { GODMODE_KEY: assignment.token });
    await api.logged(task, 'hanging');
    return { task, process, worker };
  }

  test('cancels the handler when its task is cancelled', async () => {
    const { task, process, worker } = await hangingAlone();
    await api.client.cancel(task.id);
    await process.exited;
    expect(task.said).toEqual(['finally', 'stopped']);
    worker.socket.terminate();
  });

  test('cancels the handler at SIGTERM, and leaves the outcome to whoever sent that', async () => {
    const { task, process, worker } = await hangingAlone();
    process.signal('SIGTERM');
    expect(await process.exited).toBe(143);
    expect(task.said).toEqual(['finally', 'stopped']);
    expect((await api.client.get(task.id)).state).toBe('running');
    worker.socket.terminate();
  });

  test("exports the spans of an agent's own provider before it exits, in the task's trace", async () => {
    const task = await submit('trace');
    await api.client.wait(task.id);
    expect(task.said).toEqual(['finally', 'stopped', task.traceId]);
  });

  test('stores what a handler has logged before it blocks the loop, and names the line', async () => {
    const task = await submit('block');
    await api.logged(task, 'blocking');
    await until(async () => {
      const events = await api.eventsOf(task, { follow: false });
      return events.some(({ data }) => /blocked the event loop .*agents\.py:\d+/.test(data.message));
    });
    await api.client.cancel(task.id);
  });

  test('names the step in a call to the gateway, which refuses any other in an undo', async () => {
    models.reset();
    const { undo } = await api.client.wait((await submit('ask in an undo')).id);
    expect(await api.client.wait(undo.taskId)).toMatchObject({ state: 'succeeded', error: null });
    expect(models.requests).toHaveLength(1);
  });

  test('reports more than one request holds', async () => {
    const task = await submit('report much');
    expect(await api.client.wait(task.id)).toMatchObject({ error: null, output: 2_001_500 });
  });

  test('does not succeed by an exit with the code 0', async () => {
    expect((await api.client.wait((await submit('exit')).id)).state).toBe('failed');
  });

  test.each([
    ['third', /is for "third", and \S+agents\.py defines "first", "second"/],
    ['broken', /broken\.py:3: The file failed while loading: ModuleNotFoundError: .*no_such_package/],
    ['guarded', /guarded\.py gives its agent `approve`, which would not be enforced/],
    ['empty', /empty\.py defines no agent/],
  ])('fails the task of "%s" with the reason', async (agent, reason) => {
    expect((await api.finish({ agent, retry: { attempts: 1 } })).error.message).toMatch(reason);
  });

  test.each([
    [[], {}, 2, 'Usage: python -m godmode FILE'],
    [['.code/agents.py'], { GODMODE_URL: '', GODMODE_KEY: '' }, 2, 'GODMODE_URL and GODMODE_KEY must be set'],
    [['absent.py'], {}, 2, 'There is no file'],
    [['.code/agents.py'], { GODMODE_URL: 'nowhere' }, 1, "The supervisor's URL must be like"],
    [['.code/agents.py'], {}, 1, "This needs an attempt's token"],
  ])('started by hand with %j and %j, says what is wrong', async (args, variables, code, message) => {
    expect(await byHand(args, variables).result()).toMatchObject({
      code,
      stderr: expect.stringContaining(message),
    });
  });
});
