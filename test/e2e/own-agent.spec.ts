// Runs the guide "Bring your own agent" as it is written: in `dev`, with a provider's key and no file of settings.
import { readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { ModelServer, PROVIDER_KEY } from '../support/model-server.mjs';
import { OWN_AGENT_BLOCKS, swap } from '../support/snippets.js';
import { ROOT, Stack } from '../support/stack.js';

const [PLAIN, DURABLE, AGENTS_SDK, COMMAND, ...UNTESTED] = OWN_AGENT_BLOCKS.map(({ code }) => code);
const WRITER = `
  import OpenAI from 'openai';
  console.log((await new OpenAI().responses.create({ model: 'gpt-4o', input: 'Write' })).output_text);`;

let server, stack, dev, ledger;

beforeAll(async () => {
  server = await ModelServer.start();
  stack = await Stack.create();
  ledger = stack.gate().path;
  const named = (code, name) => swap(code, "name: 'clerk'", `name: '${name}'`);
  const folder = stack.write({
    'clerk.ts': PLAIN,
    'durable.ts': named(DURABLE, 'durable'),
    'agents-sdk.ts': named(AGENTS_SDK, 'agents-sdk'),
    'writer.yaml': COMMAND,
    'writer.mjs': WRITER,
    'shop.ts': `
      import { appendFileSync } from 'node:fs';
      export const shop = {
        find: (order) => 'Order ' + order + ' is on its way.',
        refund: (order, usd, key) => (appendFileSync(${JSON.stringify(ledger)}, key + '\\n'), 'Refunded ' + usd),
      };`,
  });
  symlinkSync(join(ROOT, 'node_modules'), join(stack.folder, 'node_modules'));
  dev = await stack.dev(folder, { OPENAI_API_KEY: PROVIDER_KEY, OPENAI_BASE_URL: server.baseUrl('openai') });
});
afterAll(async () => {
  await stack.stop();
  await server.stop();
});

/** The model calls the tool, and answers with its result. */
const callTool = (name, input) =>
  server.reset(
    ({ messages }) =>
      messages.find(({ role }) => role === 'tool')?.content ?? { toolCalls: [{ name, arguments: input }] },
  );

test('every block of the guide is run', () => expect(UNTESTED).toEqual([]));

test('an agent runs as it is, under a budget in dollars, and its calls are steps', async () => {
  callTool('lookUp', { order: 7 });
  const { stdout, code } = await dev.cli(['run', 'clerk', '"Where is order 7?"', '--usd', '0.50']);
  expect([code, stdout]).toEqual([0, expect.stringContaining('Order 7 is on its way.')]);
  const [task] = (await dev.client.list({ agent: 'clerk' })).items;
  expect((await dev.stepsOf(task)).map(({ kind }) => kind)).toEqual(['model', 'model']);
  expect((await dev.client.get(task.id)).usage.usd).toBeGreaterThan(0);
});

test.each(['durable', 'agents-sdk'])(
  'in %s, a large refund parks for a person, and is made once',
  async (agent) => {
    callTool('refund', { order: 7, usd: 500 });
    const task = await dev.client.submit({ agent, input: 'Refund order 7' });
    await dev.client.decide((await dev.reasonIs(task, 'approval')).approvalId, { approved: true });
    expect(await dev.client.wait(task.id)).toMatchObject({ output: 'Refunded 500', attempt: 2 });
    const keys = readFileSync(ledger, 'utf8').trim().split('\n');
    expect([server.calls, keys.length, new Set(keys).size]).toEqual([
      2,
      ...Array(2).fill(agent === 'durable' ? 1 : 2),
    ]);
  },
);

test('a command gets the gateway too', async () => {
  server.reset(() => 'Written');
  expect(await dev.finish({ agent: 'writer' })).toMatchObject({ output: 'Written\n' });
});
