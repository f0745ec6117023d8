import { startCollector } from '../support/collector.js';
import { startNeighbours } from '../support/payloads.js';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const KEPT = 'order 2025550143 of 2026-03-01 for $1,234.50';
const SAID = `ada@example.com, (202) 555-0143, 4242 4242 4242 4242, sk-${'x1'.repeat(15)}, EMP-123456: ${KEPT}`;
const REDACTED = `[email], [phone], [card], [secret], [badge]: ${KEPT}`;

const SOURCE = `
  import { trace } from '@opentelemetry/api';
  async function run({ text, fails }, ctx) {
    console.log(text);
    ctx.log(text, { nested: [text], password: 'hunter2' });
    ctx.progress(0.5, text);
    const span = trace.getTracer('mine').startSpan('mine', { attributes: { text } });
    span.recordException(new Error(text));
    span.setStatus({ code: 2, message: text }).end();
    await ctx.step('kept', () => text);
    if (fails) await ctx.step('failed', () => Promise.reject(new AggregateError([new Error('', { cause: new Error(text) })], text)));
    await ctx.memory.remember('remember', { content: text });
    return { text, reply: (await ctx.llm('llm', { system: text, prompt: text })).text };
  }
  export default { name: 'chatty', run };`;

describeWith(['postgres'], 'redaction', () => {
  let stack, neighbours, collector, api, worker, task;
  const redact = ['email', 'Phone', 'card', 'secret', { name: 'badge', pattern: String.raw`EMP-\d{6}` }];

  beforeAll(async () => {
    [neighbours, collector] = await Promise.all([startNeighbours(), startCollector()]);
    stack = await Stack.create(['postgres'], { ...neighbours.env, ...collector.env });
    const capture = { OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true' };
    api = await stack.supervisor({ env: { ...neighbours.configWith(stack, { redact }), ...capture } });
    // Its own godmode.yaml says nothing of redaction.
    worker = await stack.worker(api, stack.write({ 'chatty.js': SOURCE }));
    task = await api.finish({ agent: 'chatty', input: { text: SAID } });
  });
  afterAll(async () => {
    await stack.stop();
    await neighbours.stop();
    collector.stop();
  });

  test("leaves a task's input, steps, prompts and output as they are", async () => {
    expect(task).toMatchObject({ input: { text: SAID }, output: { text: SAID, reply: SAID } });
    expect(await api.stepsOf(task)).toContainEqual(expect.objectContaining({ name: 'kept', output: SAID }));
  });

  test("takes from a task's log and from a worker's", async () => {
    const events = (await api.eventsOf(task)).filter(({ type }) => ['log', 'progress'].includes(type));
    expect(events.map(({ data }) => data)).toEqual([
      { message: REDACTED },
      { message: REDACTED, fields: { nested: [REDACTED], password: '[secret]' } },
      { fraction: 0.5, note: REDACTED },
    ]);
    const line = await until(() => worker.logs.find(({ msg }) => msg.includes(KEPT)));
    expect(line).toMatchObject({ msg: REDACTED, taskId: task.id });
  });

  test("takes from an agent's spans, and from prompts that are captured in spans", async () => {
    const spanOf = (name) => until(() => collector.spans.find((span) => span.name === name));
    expect(await spanOf('mine')).toMatchObject({
      attributes: { text: REDACTED },
      status: { message: REDACTED },
    });
    expect((await spanOf('chat test-default')).attributes['gen_ai.output.messages']).toContain(REDACTED);
    expect(JSON.stringify(collector.spans)).not.toContain('ada@');
  });

  test('takes from memories, before they are indexed or embedded', async () => {
    expect((await api.client.memories.list('chatty')).items).toMatchObject([{ content: REDACTED }]);
    const embedded = neighbours.models.requests.flatMap(({ texts }) => texts ?? []);
    expect(embedded).toEqual([REDACTED]);
  });

  test('takes from every copy of an error', async () => {
    const body = { agent: 'chatty', input: { text: SAID, fails: true }, retry: { attempts: 2, backoff: 0 } };
    const failed = (await api.http('POST', '/v1/tasks', { body, headers: { prefer: 'wait=100' } })).body;
    const errors = [
      failed,
      await api.client.get(failed.id),
      ...(await api.attemptsOf(failed)),
      ...(await api.stepsOf(failed)),
      ...(await api.eventsOf(failed)).map(({ data }) => data),
    ].flatMap(({ error }) => error ?? []);
    expect(errors.map(({ message }) => message)).toEqual(Array(7).fill(REDACTED));
    expect(errors.map((error) => error.errors[0].cause.message)).toEqual(Array(7).fill(REDACTED));
    expect(JSON.stringify(errors)).not.toContain('ada@');
  });

  test('with redactPrompts, keeps it from the provider too', async () => {
    const strict = await stack.supervisor({
      env: neighbours.configWith(stack, { redact, redactPrompts: true }),
    });
    neighbours.models.reset();
    const call = {
      id: '1',
      type: 'function',
      function: { name: 'mail', arguments: JSON.stringify({ to: SAID }) },
    };
    const messages = [
      { role: 'system', content: SAID },
      { role: 'user', content: SAID },
      { role: 'assistant', content: SAID, tool_calls: [call] },
      { role: 'tool', tool_call_id: '1', content: SAID },
    ];
    await strict.http('POST', '/openai/v1/chat/completions', { body: { model: 'default', messages } });
    await strict.http('POST', '/openai/v1/embeddings', { body: { model: 'embedding', input: SAID } });
    const sent = JSON.stringify(neighbours.models.requests.map(({ body }) => body));
    expect([sent.split(REDACTED).length - 1, sent.includes('ada@')]).toEqual([6, false]);
  });
});
