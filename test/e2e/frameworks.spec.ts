import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { LIMITS } from '#protocol';
import { ModelServer } from '../support/model-server.mjs';
import { latch } from '../support/models.js';
import { until } from '../support/process.mjs';
import { ROOT, Stack } from '../support/stack.js';

const FOLDER = join(ROOT, 'test/support/frameworks');
const PACKAGES = ['ai', 'openai-agents', 'langchain', 'openai', 'anthropic'];
const DURABLE = ['durable-ai', 'durable-openai-agents'];
const AGENTS = [...PACKAGES.flatMap((name) => [`command-${name}`, `hosted-${name}`]), ...DURABLE];

const call = (name, order) => ({ name, arguments: { order } });
const turnOf = ({ messages }) => messages.filter(({ role }) => role === 'assistant').length + 1;
const askerOf = ({ messages }) => messages[0].content;
const TURNS = [
  { text: 'Looking.', toolCalls: [call('look_up', 1), call('look_up', 2)] },
  { toolCalls: [call('refund', 2)] },
];

let server, stack, api, worker;

beforeAll(async () => {
  server = await ModelServer.start();
  const variables = server.variables({
    providers: { claude: { kind: 'anthropic' } },
    models: { default: { maxTokens: 300 }, 'claude-opus-5': { provider: 'claude' } },
  });
  stack = await Stack.create([], { GODMODE_LEASE: '4s' });
  api = await stack.supervisor({ env: variables });
  worker = await stack.worker(api, FOLDER);
}, 120_000);
afterAll(async () => {
  await stack.stop();
  await server.stop();
});

test('G14: each real package, whose worker is killed in the third turn, pays for no finished call twice', async () => {
  const killed = latch();
  let isKilled = false;
  server.reset(async (request) => {
    if (turnOf(request) === 3 && !isKilled) await killed;
    return TURNS[turnOf(request) - 1] ?? `${askerOf(request)}: ${request.prompt}`;
  });
  const ledgers = AGENTS.map(() => stack.gate().path);
  const tasks = await api.client.submitBatch(
    AGENTS.map((agent, at) => ({ agent, input: { prompt: agent, ledger: ledgers[at] } })),
  );
  await until(
    () => server.requests.filter((request) => turnOf(request) === 3).length === AGENTS.length,
    120_000,
  );
  await worker.stop('SIGKILL');
  await Promise.all(server.requests.map(({ closed }) => closed));
  isKilled = true;
  killed.open();
  worker = await stack.worker(api, FOLDER);

  for (const [at, agent] of AGENTS.entries()) {
    const { output, error } = await api.client.wait(tasks[at].id);
    const turns = server.requests.filter((request) => askerOf(request) === agent).map(turnOf);
    const refunds = existsSync(ledgers[at]) ? readFileSync(ledgers[at], 'utf8').trim().split('\n').length : 0;
    expect({ agent, output, error, turns, refunds }).toEqual({
      agent,
      output: `${agent}: Order 2 is refunded.`,
      error: null,
      turns: [1, 2, 3, 3],
      // A tool that is no step runs again. A command cannot reach the ledger.
      refunds: DURABLE.includes(agent) ? 1 : agent.startsWith('hosted') ? 2 : 0,
    });
  }
}, 300_000);

test('G6: a budget stops each of them', async () => {
  server.reset((request) => ({
    toolCalls: [call('look_up', turnOf(request))],
    usage: { input: 500, output: 100 },
  }));
  const budget = { tokens: 6000, onExhausted: 'fail' };
  const tasks = await api.client.submitBatch(
    AGENTS.map((agent) => ({ agent, input: { prompt: agent }, budget })),
  );
  for (const [at, agent] of AGENTS.entries()) {
    const { error } = await api.client.wait(tasks[at].id);
    const billed = 600 * server.requests.filter((request) => askerOf(request) === agent).length;
    expect([agent, error.code, billed > 0 && billed <= budget.tokens]).toEqual([
      agent,
      'budget_exhausted',
      true,
    ]);
  }
}, 300_000);

describe('a streamed call that fails in the AI SDK, which gives the text so far as the answer', () => {
  const streaming = ['command-ai', 'hosted-ai', 'durable-ai'];
  async function* breakOff() {
    yield 'The refund is';
    throw new Error('The provider breaks off');
  }

  test.each([
    ['before its reply', () => ({ status: 400, error: { message: 'No' } })],
    ['in the middle of its reply', () => ({ text: breakOff() })],
  ])('fails the task, %s', async (_when, fail) => {
    server.reset((request) => (turnOf(request) === 1 ? TURNS[0] : fail()));
    for (const agent of streaming) {
      const { output, error } = await api.finish({ agent, input: { prompt: agent }, retry: { attempts: 1 } });
      expect([agent, output, error?.code]).toEqual([agent, null, 'model_error']);
    }
  });

  test('fails the task, also if the request is refused unread', async () => {
    const task = await api.finish({
      agent: 'hosted-ai',
      input: { prompt: 'x'.repeat(LIMITS.payloadBytes - 200) },
    });
    expect(task).toMatchObject({ attempt: 1, error: { code: 'model_error' } });
  });
});
