import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ModelServer } from '../support/model-server.mjs';
import { until } from '../support/process.mjs';
import { ROOT, Stack } from '../support/stack.js';

let server, stack, api;

beforeAll(async () => {
  server = await ModelServer.start();
  stack = await Stack.create();
  api = await stack.supervisor({ env: server.variables() });
  await stack.worker(api, join(ROOT, 'test/support/framework-tools'));
}, 120_000);
afterAll(async () => {
  await stack.stop();
  await server.stop();
});

/** The model makes each turn's calls, written as "NAME USD", and then repeats the results. */
const script = (turns) => (request) => {
  const { messages } = request;
  if (request.prompt === 'Inside') return 'From inside';
  const calls = turns[messages.filter(({ role }) => role === 'assistant').length];
  if (!calls) return messages.flatMap(({ role, content }) => (role === 'tool' ? content : [])).join(' | ');
  const toolCalls = calls
    .map((text) => text.split(' '))
    .map(([name, usd = 0]) => ({ name, arguments: { usd: Number(usd) } }));
  return { text: 'On it. ', toolCalls };
};

describe.each(
  ['ai', 'openai-agents'].flatMap((agent) => [
    [agent, false],
    [agent, true],
  ]),
)('durableTools for %s (stream: %s)', (agent, stream) => {
  async function start(turns, input) {
    server.reset(typeof turns === 'function' ? turns : script(turns));
    const ledger = stack.gate().path;
    const task = await api.client.submit({
      agent,
      input: { prompt: 'Go', ledger, stream, ...input },
      retry: { attempts: 2, backoff: 0 },
    });
    return {
      ...task,
      marks: () => (existsSync(ledger) ? readFileSync(ledger, 'utf8').trim().split('\n') : []),
      end: () => api.client.wait(task.id),
      async approvals(count = 1) {
        await until(async () => (await api.client.get(task.id)).state === 'waiting');
        const all = (await api.http('GET', '/v1/approvals')).body.items;
        const items = all.filter(({ taskId }) => taskId === task.id);
        expect(items).toHaveLength(count);
        return items;
      },
    };
  }
  const decide = ({ id }, body) => api.http('POST', `/v1/approvals/${id}`, { body });

  test('G4: a call parks for its approval beside parallel ones, and nothing runs or is paid for twice', async () => {
    const task = await start([['note 1'], ['wait', 'refund 500', 'meet', 'refund 5', 'note 1']]);
    const [approval] = await task.approvals();
    expect(approval).toMatchObject({
      summary: 'The model asks to use the tool "refund".',
      data: { usd: 500 },
    });
    expect(task.marks().sort()).toEqual(['note 1', 'note 1', 'refund 5']);
    await decide(approval, { approved: true });

    expect((await task.end()).output).toBe(
      '{"noted":1} | waited | Refunded 500 | met | Refunded 5 | {"noted":1}',
    );
    expect([task.marks().length, server.calls]).toEqual([4, 3]);
    if (!stream) return;
    const texts = (await api.eventsOf(task)).flatMap(({ type, data }) => (type === 'text' ? data.text : []));
    expect(texts.join('')).toMatch(/^On it\. On it\. \{"noted":1\} \| waited/);
  });

  test('the model is told of a refusal and of an edit', async () => {
    const task = await start([['refund 500', 'refund 600']]);
    const approvals = await task.approvals(2);
    const of = (usd) => approvals.find(({ data }) => data.usd === usd);
    await decide(of(500), { approved: false, comment: 'Too late.' });
    expect((await decide(of(600), { approved: true, data: { usd: 6000 } })).status).toBe(422);
    await decide(of(600), { approved: true, data: { usd: 60 } });
    expect((await task.end()).output).toBe(
      'A person refused this call. Too late. | A person changed the arguments to {"usd":60}. The result:\nRefunded 60',
    );
    expect(task.marks()).toEqual(['refund 60']);
  });

  test('a prompt that changes misses the record, and an equal call still does not run twice', async () => {
    const task = await start([['refund 5'], ['refund 500']], { isDated: true });
    await decide((await task.approvals())[0], { approved: true });
    expect((await task.end()).output).toBe('Refunded 5 | Refunded 500');
    expect([task.marks(), server.calls]).toEqual([['refund 5', 'refund 500'], 5]);
  });

  test('G11: if the model then asks for another refund, the task stops and nothing new runs', async () => {
    const task = await start([['refund 5'], ['refund 500']], { isDated: true });
    const [approval] = await task.approvals();
    server.answer = script([['refund 6']]);
    await decide(approval, { approved: true });
    expect((await api.reasonIs(task, 'diverged')).message).toContain('recorded step "refund ');
    expect(task.marks()).toEqual(['refund 5']);
  });

  test('G11: so it does if the first was cut off, and may have had its effect', async () => {
    const answer = (request) => script([[`cutOff ${server.requests.length}`]])(request);
    const task = await start(answer, { isDated: true });
    expect((await api.reasonIs(task, 'diverged')).message).toContain('recorded step "cutOff ');
    expect(task.marks()).toHaveLength(1);
  });

  test("the model's repeat of a call that failed has that call's keys, and a later equal call has its own", async () => {
    const task = await start([['pay 5'], ['pay 5'], ['pay 5'], ['fatal']]);
    await api.client.wait((await task.end()).undo.taskId);
    const [first, repeat, later, ...undos] = task.marks().map((line) => line.split(' ').slice(1));
    expect([repeat, later]).toEqual([first, expect.not.arrayContaining(first)]);
    expect(undos.map(([stepKey]) => stepKey)).toEqual([later, first, first].flat());
    expect(undos[1]).toEqual(undos[2]);
  });

  test('so have the repeats of equal calls that failed together', async () => {
    const task = await start(
      [
        ['pay 5', 'pay 5'],
        ['pay 5', 'pay 5'],
      ],
      { lost: 2 },
    );
    await task.end();
    expect([task.marks().length, new Set(task.marks()).size]).toEqual([4, 2]);
  });

  test('the model is told of an edit beside an error too, and its repeat of the edited call has that key', async () => {
    const task = await start([['pay 500'], ['pay 50']]);
    await decide((await task.approvals())[0], { approved: true, data: { usd: 50 } });
    expect((await task.end()).output).toContain('A person changed the arguments to {"usd":50}.');
    expect([task.marks().length, new Set(task.marks()).size]).toEqual([2, 1]);
  });

  test("a sub-agent's tool is refused inside a step, where a crash would repeat it unseen", async () => {
    const task = await start((request) =>
      script([[request.prompt === 'Delegated' ? 'refund 5' : 'delegate']])(request),
    );
    expect((await task.end()).error).toEqual({
      code: 'step_conflict',
      message: expect.stringContaining('sub-agent'),
    });
    expect(task.marks()).toEqual([]);
  });

  test("nor may a sub-agent's tools share the key of the tool that runs it", async () => {
    const task = await start([['share']]);
    expect((await task.end()).error.message).toContain('sharing one key');
    expect(task.marks()).toHaveLength(1);
  });

  test('G13: every call is undone after a cancel in the middle of the next turn', async () => {
    const turns = [['refund 1'], ['refund 2'], ['refund 3']];
    const task = await start((request) =>
      server.requests.length > turns.length ? request.closed : script(turns)(request),
    );
    await until(() => server.requests.length > turns.length);
    await api.client.cancel(task.id);
    const undo = await api.client.wait((await task.end()).undo.taskId);
    expect([undo.state, ...task.marks().slice(3)]).toEqual([
      'succeeded',
      ...[3, 2, 1].map((usd) => `undo Refunded ${usd}`),
    ]);
  });

  test('G11: two conversations that make equal calls keep their own approvals, whichever is faster', async () => {
    const opened = async () => (await api.client.approvals()).items.find(({ taskId }) => taskId === task.id);
    const answer = async (request) => {
      if (request.prompt === 'A') await until(opened);
      return script([['refund 500']])(request);
    };
    const task = await start(answer, { customers: ['A', 'B'] });
    const [ofB, ofA] = (await task.approvals(2)).sort((a, b) => a.createdAt.localeCompare(b.createdAt));
    await decide(ofB, { approved: true });
    await decide(ofA, { approved: false });
    expect((await task.end()).output).toEqual(['A person refused this call.', 'Refunded 500']);
    expect(task.marks()).toEqual(['Brefund 500']);
  });

  test('G13: a fatal error fails the task whatever catches it, and the calls before it are undone', async () => {
    const task = await start([['refund 5'], ['fatal']]);
    const { error, attempt, undo } = await task.end();
    expect([error.message, attempt]).toEqual(['The account is closed', 1]);
    await api.client.wait(undo.taskId);
    expect([task.marks(), server.calls]).toEqual([['refund 5', 'undo Refunded 5'], 2]);
  });

  test("an error goes to the model without its secrets, and is not run again after a crash; nor is a model's call in a tool", async () => {
    const task = await start([['broken', 'key', 'ask'], ['hang']]);
    const { output, attempt } = await task.end();
    expect([attempt, output]).toEqual([
      2,
      expect.stringMatching(/^(No postgres:|An error occurred).*From inside/),
    ]);
    expect(JSON.stringify(server.requests.map(({ body }) => body))).not.toContain('hunter2pw');
    const [key, ...others] = task.marks().filter((mark) => mark !== 'broken');
    expect([task.marks().length, others, server.calls]).toEqual([3, [key], 4]);
  });
});

test('a dynamic agent reaches the gateway from its sandbox', async () => {
  server.reset(() => 'Yes');
  expect(await api.finish({ agent: 'boxed-ai' })).toMatchObject({ output: 'Yes' });
  expect(server.calls).toBe(1);
});

test("a stream that reaches the AI SDK's own timeout fails the attempt, and is no answer", async () => {
  server.reset(({ closed }) => ({
    text: (async function* () {
      yield 'Half';
      await closed;
    })(),
  }));
  const input = { prompt: 'Go', stream: true, timeout: 500 };
  expect(await api.finish({ agent: 'ai', input, retry: { attempts: 1 } })).toMatchObject({
    output: null,
    error: { code: 'model_error', message: expect.stringContaining('timeout') },
  });
});
