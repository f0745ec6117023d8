import { randomBytes } from 'node:crypto';
import { png } from '../../support/media.mjs';
import { recordOf, storedBytesOf } from '../../support/model-calls.js';
import { chat, inTurn, latch, runningTask, say } from '../../support/models.js';
import { until } from '../../support/process.mjs';
import { apiAt } from '../../support/stack.js';

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function recordedCalls(suite) {
  const { flows } = suite;
  const read = (task) => recordOf(flows.client, task);

  test('each turn of a loop, with its request as it was sent and its reply', async () => {
    const usage = { input: 10, output: 5 };
    suite.models.reset(
      inTurn({ toolCalls: [{ id: 'c1', name: 'add', arguments: { a: 1 } }], usage }, '{"sum":2}'),
    );
    const task = await flows.finish(`
      const add = { description: 'Adds one', input: { type: 'object' }, run: ({ a }) => a + 1 };
      const request = { system: 'Count.', prompt: '1 + 1?', schema: { type: 'object' }, temperature: 0.5 };
      return ctx.llm('count', { ...request, maxTokens: 99, effort: 'low', tools: { add } })`);
    const [first, second] = await read(task);
    const toolCalls = [{ id: 'c1', name: 'add', arguments: '{"a":1}' }];
    const { system } = suite.models.requests[0];
    expect(system).toMatch(/^Count\.\s+Give your final answer as nothing but JSON/);
    expect(first).toEqual({
      n: 1,
      attempt: 1,
      step: 'count',
      operation: 'chat',
      model: 'default',
      modelId: 'local/test-default',
      answeredBy: expect.stringContaining('test-default'),
      outcome: 'ok',
      error: null,
      finish: 'tool_calls',
      usage: expect.objectContaining({ inputTokens: 10, outputTokens: 5, usd: 0.00002 }),
      startedAt: expect.any(String),
      finishedAt: expect.any(String),
      request: {
        maxTokens: 99,
        temperature: 0.5,
        effort: 'low',
        schema: { type: 'object' },
        tools: [{ name: 'add', description: 'Adds one', input: expect.objectContaining({ type: 'object' }) }],
        messages: [
          { role: 'system', content: system },
          { role: 'user', content: '1 + 1?' },
        ],
      },
      reply: { text: '', toolCalls },
    });
    expect(second).toMatchObject({ n: 2, step: 'count/2', finish: 'stop', reply: { text: '{"sum":2}' } });
    expect(second.request.messages.slice(2)).toEqual([
      { role: 'assistant', content: '', toolCalls },
      { role: 'tool', toolCallId: 'c1', name: 'add', content: '2' },
    ]);

    const page = await flows.client.modelCalls(task.id, { limit: 1 });
    expect(page).toEqual({ items: [{ ...first, request: undefined, reply: undefined }], next: '1' });
    expect(await flows.client.modelCalls(task.id, { cursor: '1' })).toMatchObject({
      items: [{ n: 2 }],
      next: null,
    });
    await expect(flows.client.modelCall(task.id, 3)).rejects.toMatchObject({ status: 404 });
    await expect(flows.client.modelCall(task.id, 0)).rejects.toMatchObject({ status: 400 });
  });

  test('failed tries and fallbacks, which add up to what the task was charged', async () => {
    suite.models.reset(
      inTurn(
        { status: 500, error: { message: 'The disk is full' } },
        { status: 400, error: { message: 'No, password=hunter2hunter2' } },
        'Hello',
      ),
    );
    const task = await flows.finish(`return ctx.llm('greet', { model: 'first', prompt: 'Hi' })`);
    const calls = await read(task);
    expect(calls).toMatchObject([
      { model: 'first', outcome: 'no_key', error: expect.stringContaining('NO_SUCH_KEY'), request: null },
      {
        model: 'second',
        outcome: 'server_error',
        error: expect.stringContaining('disk is full'),
        reply: null,
      },
      { model: 'second', outcome: 'rejected', error: expect.stringContaining('No, password=[secret]') },
      { model: 'default', outcome: 'ok', reply: { text: 'Hello' } },
    ]);
    expect(calls[1].request.messages).toEqual([{ role: 'user', content: 'Hi' }]);
    expect(sum(calls.map(({ usage }) => usage.inputTokens))).toBe(task.usage.inputTokens);
  });

  test('the text that came before a stream broke', async () => {
    suite.models.reset(() => ({ text: ['Half a', ' sen'], fault: 'end' }));
    const task = await flows.finish(`return ctx.llm('talk', { prompt: 'Hi', stream: true })`);
    expect(await read(task)).toMatchObject([
      { outcome: 'broken_reply', finish: null, reply: { text: 'Half a sen' } },
    ]);
  });

  test('the thinking of a reply that never came to its answer, and the effort that was asked for', async () => {
    suite.models.reset(() => ({ text: '', reasoning: 'Let me see', finish: 'length' }));
    const task = await flows.finish(`return ctx.llm('think', { prompt: 'Hi', effort: 'high' })`);
    expect(await read(task)).toMatchObject([
      {
        outcome: 'max_tokens',
        answeredBy: expect.stringContaining('test-default'),
        request: { effort: 'high' },
        reply: { text: '', reasoning: 'Let me see' },
      },
    ]);
  });

  test('a tool result as it was shortened to fit the window', async () => {
    const { models } = suite;
    const task = await runningTask(flows);
    const toolCalls = [{ id: 'c1', name: 'read', arguments: '{}' }];
    const messages = [
      { role: 'user', content: 'Read it' },
      { role: 'assistant', content: '', toolCalls },
      { role: 'tool', toolCallId: 'c1', name: 'read', content: 'word '.repeat(100_000) },
    ];
    const ask = () =>
      apiAt(flows.api.url, task.key).client.models.chat({ messages }, { place: { step: 's' } });
    const { reply } = await ask();
    expect(reply.cuts.shortened).toHaveLength(1);
    expect([(await ask()).reply, models.calls]).toEqual([reply, 1]);
    task.open();
    const [{ request }] = await read(task);
    expect(request.messages[2].content).toBe(models.requests[0].prompt);
  });

  test('the cap that a budget has lowered', async () => {
    const task = await flows.finish(`return ctx.llm('ask', { prompt: 'Hi' })`, { budget: { tokens: 500 } });
    const [{ request }] = await read(task);
    expect(request.maxTokens).toBe(suite.models.requests[0].maxTokens);
    expect(request.maxTokens).toBeLessThan(500);
  });

  test('an inline image, which is stored once however many messages have it', async () => {
    const data = png(64, 64, 100_000).toString('base64');
    const task = await runningTask(flows);
    const contents = ['What is it?', 'Look again'].map((text) => [
      { type: 'text', text },
      { type: 'image', data },
    ]);
    for (const content of contents) await chat(flows.api, say(content, { model: 'seeing' }), task);
    task.open();
    const calls = await read(task);
    expect(calls.map(({ request }) => request.messages[0].content)).toMatchObject(contents);
    const { model_parts: bytes } = await storedBytesOf(flows.stack.postgres, task);
    expect(Math.round(bytes / data.length)).toBe(1);
  });

  test('a call while it runs, and once a cancel has aborted it', async () => {
    suite.models.reset(() => latch());
    const task = await flows.submit(`return ctx.llm('wait', { prompt: 'Hi' })`);
    const running = await until(async () => (await read(task))[0]);
    expect(running).toMatchObject({ outcome: 'running', usage: null, finishedAt: null, reply: null });
    expect(running.request.messages).toEqual([{ role: 'user', content: 'Hi' }]);
    await flows.client.cancel(task.id);
    await until(async () => (await read(task))[0].outcome === 'aborted');
  });

  test("the gateway's calls, and embeddings without their texts or vectors", async () => {
    const task = await runningTask(flows);
    const { http } = apiAt(flows.api.url, task.key);
    const messages = [{ role: 'user', content: 'Hi' }];
    await http('POST', '/openai/v1/chat/completions', { body: { messages, max_tokens: 7, seed: 3 } });
    await http('POST', '/openai/v1/embeddings', { body: { input: 'a text' } });
    task.open();
    expect(await read(task)).toMatchObject([
      {
        operation: 'chat',
        step: expect.stringMatching(/^model call /),
        request: { messages, maxTokens: 7, seed: 3 },
        reply: { text: 'ok' },
      },
      { operation: 'embeddings', model: 'embedding', outcome: 'ok', request: null, reply: null },
    ]);
  });

  test('calls that are made at once get a number each', async () => {
    suite.models.reset(({ prompt }) => `Re: ${prompt}`);
    const task = await flows.finish(
      `await Promise.all(Array.from({ length: 30 }, (_, i) => ctx.llm('s' + i, { prompt: 's' + i })))`,
    );
    const calls = await read(task);
    expect(calls.map(({ n }) => n)).toEqual(Array.from({ length: 30 }, (_, index) => index + 1));
    for (const { step, request, reply } of calls)
      expect([request.messages[0].content, reply.text]).toEqual([step, `Re: ${step}`]);
  });

  test.each([
    ['its prompt', { prompt: 200_000, reply: 40 }],
    ['its replies', { prompt: 40, reply: 2000 }],
  ])('a loop of 100 turns with 200 KB in %s stores under twice its final conversation', async (_, bytes) => {
    const noise = (length) => randomBytes(length / 2).toString('hex');
    const { models } = suite;
    models.reset(() =>
      models.requests.length < 100
        ? { text: noise(bytes.reply), toolCalls: [{ name: 'next', arguments: {} }] }
        : 'Done',
    );
    const task = await flows.finish(
      `const next = { description: 'Goes on', run: () => Math.random() };
       return (await ctx.llm('loop', { model: 'large', prompt: input.prompt, tools: { next }, maxTurns: 200 })).messages`,
      { input: { prompt: noise(bytes.prompt) } },
    );
    const last = await flows.client.modelCall(task.id, 100);
    expect(last.request.messages).toEqual(task.output.slice(0, -1));
    const stored = sum(Object.values(await storedBytesOf(flows.stack.postgres, task)));
    const conversation = JSON.stringify(task.output).length;
    expect(stored).toBeGreaterThan(200_000);
    expect(stored).toBeLessThan(2 * conversation);
  });
}
