import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { ModelServer } from '../../support/model-server.mjs';
import { inTurn, latch, spentBy } from '../../support/models.js';
import { until } from '../../support/process.mjs';
import { describeWith } from '../../support/suites.js';
import { pythonStack } from '../support.js';

const WAYS = ['openai', 'anthropic', 'httpx', 'thread', 'pool', 'own loop', 'httpx in a thread'];
const REMEDY = "name its key in the agent's `sandbox.env`";
const ONCE = { retry: { attempts: 1 } };

describeWith(['TEST_PYTHON', 'postgres'], "Python's model clients, in a host with proxy variables", () => {
  let server, proxy, stack, api, env;
  const proxied = [];

  beforeAll(async () => {
    server = await ModelServer.start();
    proxy = createServer((request, response) => {
      proxied.push(request.url);
      response.writeHead(502).end();
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const url = `http://127.0.0.1:${proxy.address().port}`;
    const variables = { http_proxy: url, https_proxy: url, all_proxy: url, no_proxy: '' };
    const shouted = Object.entries(variables).map(([name, value]) => [name.toUpperCase(), value]);

    env = server.variables({ models: { default: { maxTokens: 300 } } });
    stack = await pythonStack({}, ['postgres']);
    api = await stack.supervisor({ env });
    await stack.worker(api, join(__dirname, 'clients'), { ...variables, ...Object.fromEntries(shouted) });
  }, 180_000);
  afterEach(() => expect(proxied).toEqual([]));
  afterAll(async () => {
    await stack.stop();
    await server.stop();
    proxy.close();
  });

  test('G6: attempts at once each get their own replies, and their own charge', async () => {
    const requests = [...WAYS, ...WAYS].map((way, at) => ({
      agent: 'ask',
      tenant: at < WAYS.length ? 'north' : 'south',
      input: { way, prompts: [`${at} first`, `${at} second`] },
      ...ONCE,
    }));
    const rounds = [latch(), latch()];
    server.reset(async ({ prompt }) => {
      // No call is answered until all of its round are open.
      const round = Math.floor((server.requests.length - 1) / requests.length);
      if (server.requests.length % requests.length === 0) rounds[round].open();
      await rounds[round];
      return { text: `Re: ${prompt}`, usage: { input: 10, output: parseInt(prompt) + 1 } };
    });
    const submitted = await Promise.all(requests.map((request) => api.client.submit(request)));
    const tasks = await Promise.all(submitted.map(({ id, tenant }) => api.client.wait(id, { tenant })));

    expect(tasks).toMatchObject(
      requests.map(({ input }, at) => ({
        output: { texts: input.prompts.map((prompt) => `Re: ${prompt}`), pid: tasks[0].output?.pid },
        usage: { inputTokens: 20, outputTokens: 2 * (at + 1) },
      })),
    );
    expect([await spentBy(api, 'north'), await spentBy(api, 'south')]).toMatchObject([
      { calls: 14, outputTokens: 56 },
      { calls: 14, outputTokens: 154 },
    ]);
  });

  test('a call outside any attempt, or to another address, is refused with the remedy', async () => {
    server.reset();
    const stray = expect.stringMatching(`belongs to no attempt.*asyncio.to_thread.*${REMEDY}`);
    expect(await api.client.run({ agent: 'strays', input: server.baseUrl('openai') })).toEqual({
      load: stray,
      thread: stray,
      elsewhere: expect.stringMatching(`does not serve ${server.url}.*${REMEDY}`),
    });
    expect(server.requests).toEqual([]);
  });

  test('a thread that goes on after its attempt has failed pays for no call', async () => {
    server.reset();
    const { error } = await api.finish({ agent: 'goes-on', ...ONCE });
    expect([error?.code, server.calls]).toEqual(['step_conflict', 0]);
  });

  test('a call inside a step belongs to that try of it', async () => {
    server.reset(inTurn('first', 'second'));
    const task = await api.finish({ agent: 'in-step', ...ONCE });
    expect(task.output).toBe('second');
    const rows = await stack.postgres.query('SELECT inside FROM godmode.model_steps WHERE task_id = $1', [
      task.id,
    ]);
    expect(rows).toEqual(Array(2).fill({ inside: 'pick 100% é/€' }));
  });

  test('a runner that makes no call loads no HTTP library', async () => {
    expect(await api.client.run({ agent: 'bare' })).toEqual([]);
  });

  /** `before` answers until the supervisor has stopped. */
  async function restartDuring(requests, { signal, before, isDue }) {
    const stopped = latch();
    let isStopped = false;
    server.reset(() => (isStopped ? 'Half and half' : before(stopped)));
    const tasks = await api.client.submitBatch(requests.map((request) => ({ ...request, ...ONCE })));
    await until(() => server.requests.length === tasks.length);
    await isDue?.(tasks);
    await api.process.stop(signal);
    isStopped = true;
    stopped.open();
    api = await stack.supervisor({ env, port: api.port });
    return Promise.all(tasks.map(({ id }) => api.client.wait(id)));
  }

  test("G14: a supervisor's restart before a reply begins costs no attempt", async () => {
    const requests = WAYS.map((way) => ({ agent: 'ask', input: { way, prompts: [way] } }));
    expect(await restartDuring(requests, { signal: 'SIGKILL', before: (stopped) => stopped })).toMatchObject(
      WAYS.map(() => ({ attempt: 1, output: { texts: ['Half and half'] } })),
    );
  });

  test.each(['SIGKILL', 'SIGTERM'])(
    'after %s in a stream, half a reply is no answer, and costs no try',
    async (signal) => {
      async function* half(stopped) {
        yield 'Half ';
        await stopped;
      }
      const ended = await restartDuring(
        ['sync', 'async'].map((input) => ({ agent: 'careless', input })),
        {
          signal,
          before: (stopped) => ({ text: half(stopped) }),
          isDue: (tasks) => Promise.all(tasks.map((task) => api.logged(task, 'Half '))),
        },
      );
      expect(ended.map(({ output }) => output)).toEqual(['Half and half', 'Half and half']);
    },
  );
});
