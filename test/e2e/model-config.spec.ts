import { once } from 'node:events';
import { createServer } from 'node:http';
import { startCollector } from '../support/collector.js';
import { ModelServer, PROVIDER_KEY } from '../support/model-server.mjs';
import { chat, say } from '../support/models.js';
import { freePort, until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';

let server, stack;
beforeAll(async () => (server = await ModelServer.start()));
afterAll(() => server.stop());
beforeEach(async () => {
  server.reset();
  stack = await Stack.create();
});
afterEach(() => stack.stop());

test('a typo in godmode.yaml stops the start, by file, line and field', async () => {
  stack.write(
    { 'godmode.yaml': 'models:\n  default:\n    provider: ollama\n    name: a\n    prize: 1\n' },
    stack.folder,
  );
  const { code, stderr } = await stack.godmode(['serve', '--embedded']).result();
  expect([code, stderr]).toEqual([
    1,
    expect.stringContaining('godmode.yaml:5: models.default.prize: unknown field'),
  ]);
  expect(stderr).not.toContain('    at ');
});

test('with no model a call fails at once and names the variable, and a goal needs the planner', async () => {
  const api = await stack.supervisor();
  expect((await chat(api, say('Hi'))).failure).toEqual({
    code: 'no_model',
    message: expect.stringContaining('Set GODMODE_MODEL'),
    retryable: false,
  });
  const { body } = await api.http('POST', '/v1/tasks', { body: { goal: 'Win' } });
  expect(body).toMatchObject({ code: 'unknown_agent', detail: expect.stringContaining('--no-builtins') });
});

test('GODMODE_MODEL alone is enough for dev, whose agents never see the key', async () => {
  const collector = await startCollector();
  const folder = stack.write({
    'nosy.mjs': `export default { name: 'nosy', run: async (input, ctx) => [(await ctx.llm('ask', { prompt: 'Psst' })).text, process.env] }`,
  });
  const dev = await stack.dev(folder, {
    ...collector.env,
    OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT: 'true',
    GODMODE_MODEL: 'zai/glm-4.7-flash',
    ZAI_BASE_URL: server.baseUrl('zai'),
    ZAI_API_KEY: PROVIDER_KEY,
  });
  const [text, env] = await dev.client.run({ agent: 'nosy' });
  expect([text, env.GODMODE_MODEL, env.ZAI_API_KEY]).toEqual([
    'ok',
    'zai/glm-4.7-flash',
    'godmode-placeholder-key',
  ]);
  expect(server.requests[0]).toMatchObject({
    model: 'glm-4.7-flash',
    headers: { authorization: `Bearer ${PROVIDER_KEY}` },
  });

  const span = await until(() => collector.spans.find(({ name }) => name === 'chat glm-4.7-flash'));
  expect(JSON.parse(span.attributes['gen_ai.input.messages'])).toEqual([
    { role: 'user', parts: [{ type: 'text', content: 'Psst' }] },
  ]);
  await until(() => collector.pathsIn(span.traceId).some((path) => /process nosy.*chat glm/.test(path)));
  collector.stop();

  const task = await dev.client.submit({ goal: 'Win', input: { by: 'noon' }, delay: '1h' });
  expect(task).toMatchObject({ agent: 'planner', input: { goal: 'Win', input: { by: 'noon' } } });
});

test('doctor tries each model, with a supervisor or without', async () => {
  const flawed = { broke: {}, covered: { fallbacks: ['default'] }, dull: {}, oneturn: {}, noschema: {} };
  const env = server.variables({ models: { embedding: {}, ...flawed } });
  server.answer = ({ model, prompt, tools, system, operation }) => {
    if (/broke|covered/.test(model)) return { status: 402 };
    if (model === 'test-dull' || operation === 'embeddings') return undefined;
    if (prompt === 'marmalade') return model === 'test-oneturn' ? { status: 400 } : 'It says marmalade.';
    if (tools.length > 0) return { toolCalls: [{ name: tools[0], arguments: { city: 'Oslo' } }] };
    if (system.includes('JSON')) return model === 'test-noschema' ? { status: 400 } : '{"sum": 5}';
  };
  const linesOf = async (env) => {
    const { code, stdout } = await stack.godmode(['doctor'], { env }).result();
    expect(code).toBe(1);
    expect(stdout).toMatch(/"oneturn".*\[rejected\].* That was on the turn after a tool's result/);
    expect(stdout).toMatch(/"noschema".* That was on a call with a schema/);
    expect(stdout).toMatch(/dull answers, but did not call the tool .*, and did not keep to a schema/);
    return stdout
      .match(/^\w+ +The model "?\w+/gm)
      .map((line) => line.replace(/ +The model "?/, ' '))
      .sort();
  };
  const expected = [
    'FAIL broke',
    'FAIL covered',
    'FAIL noschema',
    'FAIL oneturn',
    'ok default',
    'ok embedding',
    'warn dull',
  ];
  expect(await linesOf({ ...env, GODMODE_PORT: await freePort() })).toEqual(expected);
  const { url, client } = await stack.supervisor({ env });
  expect(await linesOf({ GODMODE_URL: url })).toEqual(expected);

  // A model that could not be tried is not at fault, whatever its type.
  await client.budgets.put('day', { tokens: 1 });
  const { code, stdout } = await stack.godmode(['doctor'], { env: { GODMODE_URL: url } }).result();
  expect([code, stdout.match(/^warn +The model \w+ was not tried/gm).length]).toEqual([0, 7]);
});

test("doctor with only an address does not guess at that supervisor's database or models", async () => {
  const site = createServer((_request, response) => response.end('<html>')).listen(0, '127.0.0.1');
  await once(site, 'listening');
  const url = `http://127.0.0.1:${site.address().port}`;
  const env = { GODMODE_URL: url, GODMODE_DATABASE_URL: '', GODMODE_REDIS_URL: '' };
  const { code, stdout } = await stack.godmode(['doctor'], { env }).result();
  site.close();
  expect([code, stdout]).toEqual([1, expect.stringMatching(/FAIL +What answers at .* is not a supervisor/)]);
  expect(stdout).not.toMatch(/embedded|no model/);
});
