import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelServer, PROVIDER_KEY } from '../support/model-server.mjs';
import { latch, spentBy } from '../support/models.js';
import { until } from '../support/process.mjs';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const FOLDER = join(ROOT, 'test/support/gateway-hosts');
const CLIENTS = ['@ai-sdk/openai', '@ai-sdk/anthropic', 'chat', 'responses', 'messages'];
const REMEDY = "name its key in the agent's `sandbox.env`";
const KEYS = {
  OPENAI_API_KEY: 'sk-real-openai-0123456789',
  ANTHROPIC_API_KEY: 'sk-real-anthropic-0123456789',
};
const once = { retry: { attempts: 1 } };

let server;

beforeAll(async () => {
  server = await ModelServer.start();
});
beforeEach(() => server.reset(({ prompt }) => `Re: ${prompt}`));
afterAll(() => server.stop());

/** What a user has in the shell. Keys of whoever runs the tests are blanked, since `dev` would use them. */
const usersVariables = () => ({
  ...Object.fromEntries(
    Object.keys(process.env).flatMap((name) => (name.endsWith('_API_KEY') ? [[name, '']] : [])),
  ),
  ...KEYS,
  OPENAI_BASE_URL: server.baseUrl('openai'),
  ANTHROPIC_BASE_URL: server.baseUrl('anthropic'),
});

const withClaude = () =>
  server.variables({
    providers: { claude: { kind: 'anthropic' } },
    models: { default: { maxTokens: 300 }, 'claude-opus-5': { provider: 'claude' } },
  });

const billed = () => ({ inputTokens: server.inputTokens, outputTokens: server.outputTokens });
const variablesIn = ({ hex }) => JSON.parse(Buffer.from(hex, 'hex').toString());

describe("a worker that has providers' keys", () => {
  let stack, api;

  beforeAll(async () => {
    stack = await Stack.create();
    api = await stack.supervisor({ env: withClaude() });
    await stack.worker(api, FOLDER, { ...usersVariables(), GEMINI_API_KEY: 'sk-real-gemini-0123456789' });
  }, 120_000);
  afterAll(() => stack.stop());

  describe.each(['host', 'runner', 'command'])('a %s', (kind) => {
    test('sees no real key or address, and is charged for its call', async () => {
      const task = await api.finish({ agent: `plain-${kind}`, input: 'Hello', ...once });
      expect(task).toMatchObject({ output: { text: 'Re: Hello' }, usage: billed() });
      const variables = variablesIn(task.output);
      expect(
        Object.entries(variables).filter(
          ([, value]) => value.includes('sk-real') || value.includes(server.url),
        ),
      ).toEqual([]);
      expect(variables.OPENAI_BASE_URL).toBe(`${api.url}/openai/v1`);
      expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([`Bearer ${PROVIDER_KEY}`]);
    });

    test("that names a key gets it and its address, and no other provider's", async () => {
      const task = await api.finish({ agent: `own-${kind}`, input: 'Hello', ...once });
      expect(task).toMatchObject({
        output: { text: 'Re: Hello' },
        usage: { inputTokens: 0, outputTokens: 0 },
      });
      const variables = variablesIn(task.output);
      expect(Object.keys(variables).filter((name) => variables[name].includes('sk-real'))).toEqual([
        'OPENAI_API_KEY',
      ]);
      expect(variables).toMatchObject({
        OPENAI_BASE_URL: server.baseUrl('openai'),
        ANTHROPIC_BASE_URL: `${api.url}/anthropic`,
      });
      expect(server.requests.map(({ headers }) => headers.authorization)).toEqual([
        `Bearer ${KEYS.OPENAI_API_KEY}`,
      ]);
    });
  });

  test('G6: 50 attempts at once in one host each get their own replies, and their own charge', async () => {
    const requests = Array.from({ length: 50 }, (_, at) => ({
      agent: 'ask',
      tenant: at < 25 ? 'north' : 'south',
      input: { client: CLIENTS[at % 5], stream: at % 2 === 0, prompts: [`${at} first`, `${at} second`] },
      ...once,
    }));
    const rounds = [latch(), latch()];
    server.reset(async ({ prompt }) => {
      // No call is answered until all of its round are open.
      const round = Math.floor((server.requests.length - 1) / 50);
      if (server.requests.length % 50 === 0) rounds[round].open();
      await rounds[round];
      return { text: `Re: ${prompt}`, usage: { input: 10, output: parseInt(prompt) + 1 } };
    });
    const submitted = await Promise.all(requests.map((request) => api.client.submit(request)));
    const tasks = await Promise.all(submitted.map(({ id, tenant }) => api.client.wait(id, { tenant })));

    expect(tasks).toMatchObject(
      requests.map(({ tenant, input }, at) => ({
        tenant,
        error: null,
        output: { texts: input.prompts.map((prompt) => `Re: ${prompt}`), pid: tasks[0].output?.pid },
        usage: { inputTokens: 20, outputTokens: 2 * (at + 1) },
      })),
    );
    expect([await spentBy(api, 'north'), await spentBy(api, 'south')]).toMatchObject([
      { calls: 50, outputTokens: 650 },
      { calls: 50, outputTokens: 1900 },
    ]);
    expect(server.requests.filter(({ stream }) => stream)).toHaveLength(50);
  });

  test.each([false, true])(
    '@ai-sdk/anthropic works with its defaults, where stream is %s',
    async (stream) => {
      const task = await api.finish({
        agent: 'ask',
        input: { client: '@ai-sdk/anthropic', prompts: ['Hello'], stream },
        ...once,
      });
      expect(task).toMatchObject({ output: { texts: ['Re: Hello'] }, usage: billed() });
      expect(server.requests).toMatchObject([
        { kind: 'anthropic', stream, headers: { 'x-api-key': PROVIDER_KEY } },
      ]);
    },
  );

  describe('a call fails with the remedy', () => {
    const refusals = CLIENTS.map(() => expect.stringMatching(`belongs to no attempt.*${REMEDY}`));

    test('while the module loads', async () => {
      expect(await api.client.run({ agent: 'strays', input: 'load' })).toEqual(refusals);
    });

    test('from a timer that outlives its attempt', async () => {
      const gate = stack.gate();
      await api.client.run({ agent: 'leave-timer', input: gate.path });
      gate.open();
      expect(await api.client.run({ agent: 'strays', input: 'timer' })).toEqual(refusals);
      expect(server.requests).toEqual([]);
    });

    test.each(['images', 'files', 'a stored response', "Anthropic's files", "Anthropic's batches"])(
      'to the route for %s',
      async (input) => {
        const { error } = await api.finish({ agent: 'unserved', input, ...once });
        expect(error.message).toMatch(new RegExp(`404.*${REMEDY}`));
      },
    );
  });

  test('the Agents SDK exports no traces, unless the agent switches them on', async () => {
    expect(await api.client.run({ agent: 'traces', input: {} })).toEqual({
      finalOutput: 'Re: Private',
      outbound: [],
    });
    const { outbound } = await api.client.run({ agent: 'traces', input: { isSwitchedOn: true } });
    expect(outbound).toContain('/v1/traces/ingest');
  });
});

describe("`dev`, with providers' keys and no settings file", () => {
  let stack, api;

  beforeAll(async () => {
    stack = await Stack.create();
    api = await stack.dev(FOLDER, usersVariables());
  }, 120_000);
  afterAll(() => stack.stop());

  test.each([
    ['@ai-sdk/openai', 'gpt-4o', { authorization: `Bearer ${KEYS.OPENAI_API_KEY}` }],
    ['messages', 'claude-opus-5', { 'x-api-key': KEYS.ANTHROPIC_API_KEY }],
  ])('serves %s the model %s by its own name', async (client, model, headers) => {
    const task = await api.finish({ agent: 'ask', input: { client, prompts: ['Hello'] }, ...once });
    expect(task).toMatchObject({ output: { texts: ['Re: Hello'] }, usage: billed() });
    expect(server.requests).toMatchObject([{ model, headers }]);
  });

  test('says so, and keeps the keys from its hosts', async () => {
    expect(api.process.stdout).toContain('any of openai, anthropic, by its own name');
    const variables = JSON.stringify(
      variablesIn(await api.client.run({ agent: 'plain-host', input: 'Hello' })),
    );
    expect([variables.includes('sk-real'), variables.includes(server.url)]).toEqual([false, false]);
  });
});

describeWith(['postgres'], 'G14: a supervisor that restarts in the third turn of a hosted loop', () => {
  const AGENTS = ['ai', 'openai-agents', 'langchain', 'openai', 'anthropic'].map((name) => `hosted-${name}`);
  const turnOf = ({ messages }) => messages.filter(({ role }) => role === 'assistant').length + 1;
  const TURNS = ['look_up', 'refund'].map((name) => ({ toolCalls: [{ name, arguments: { order: 2 } }] }));
  let stack, api, env;

  beforeAll(async () => {
    env = withClaude();
    stack = await Stack.create(['postgres']);
    api = await stack.supervisor({ env });
    await stack.worker(api, join(ROOT, 'test/support/frameworks'));
    await stack.worker(api, join(FOLDER, 'loop'));
  }, 120_000);
  afterAll(() => stack.stop());

  /** Stops it once `isDue`, and gives how each agent's task ended. `third` answers that turn until then. */
  async function restartDuring(agents, { signal = 'SIGKILL', third, isDue }) {
    const stopped = latch();
    let isStopped = false;
    server.reset((request) => TURNS[turnOf(request) - 1] ?? (isStopped ? request.prompt : third(stopped)));
    const ledgers = agents.map(() => stack.gate().path);
    const tasks = await api.client.submitBatch(
      agents.map((agent, at) => ({ agent, input: { prompt: agent, ledger: ledgers[at] }, ...once })),
    );
    await until(() => server.requests.filter((request) => turnOf(request) === 3).length === agents.length);
    await isDue?.(tasks);
    await api.process.stop(signal);
    isStopped = true;
    stopped.open();
    api = await stack.supervisor({ env, port: api.port });

    return Promise.all(
      agents.map(async (agent, at) => {
        const { output } = await api.client.wait(tasks[at].id);
        // A supervisor that is stopping may start one more, which never reaches the worker.
        const attempts = await api.attemptsOf(tasks[at]);
        const attempt = attempts.filter(({ error }) => !/before it (was )?told/.test(error?.message)).length;
        const turns = server.requests.filter(({ messages }) => messages[0].content === agent).map(turnOf);
        return {
          agent,
          output,
          attempt,
          turns,
          refunds: readFileSync(ledgers[at], 'utf8').trim().split('\n').length,
        };
      }),
    );
  }

  const ending = { output: 'Order 2 is refunded.', turns: [1, 2, 3, 3], refunds: 1 };

  test('before its reply begins, costs no attempt and no finished call', async () => {
    expect(await restartDuring(AGENTS, { third: (stopped) => stopped })).toEqual(
      AGENTS.map((agent) => ({ agent, attempt: 1, ...ending })),
    );
  }, 180_000);

  test.each(['SIGKILL', 'SIGTERM'])(
    'by %s in the middle of a stream, costs no finished call, and no try',
    async (signal) => {
      async function* half(stopped) {
        yield 'Order 2 ';
        await stopped;
      }
      const ended = await restartDuring(['streaming'], {
        signal,
        third: (stopped) => ({ text: half(stopped) }),
        isDue: ([task]) => api.logged(task, 'Order 2 '),
      });
      // Its tools are no steps, so they run again.
      expect(ended).toEqual([{ agent: 'streaming', ...ending, attempt: 2, refunds: 2 }]);
    },
  );
});
