import { chmodSync, readFileSync, symlinkSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { tryAgent } from 'godmode/testing';
import { parse, stringify } from 'yaml';
import { serveHttp } from '../support/mcp-server.mjs';
import { pdf, png } from '../support/media.mjs';
import { ModelServer, PROVIDER_KEY } from '../support/model-server.mjs';
import { until } from '../support/process.mjs';
import { canMakeNamespaces, programs } from '../support/programs.mjs';
import { Receiver } from '../support/receiver.mjs';
import { BLOCKS, blocksOf, GUIDE_BLOCKS, moduleOf, OWN_AGENT_BLOCKS, swap } from '../support/snippets.js';
import { ROOT, Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

let stack, dev, client, model, crm, receiver;

const read = (path) => readFileSync(join(ROOT, path), 'utf8');
const slugOf = (name) => name.replace(/\W+/g, '-');

/** The agents that the blocks name. */
const STAND_INS = `[
  ...['search', 'refund', 'booking', 'report', 'inbox'].map((name) => ({ name, run: () => name + ' done' })),
  { name: 'logger', run: (line, ctx) => ctx.log(line) },
  { name: 'sparks', capabilities: ['wiring'], on: { 'votes.*': () => 'yes', invitations: () => true } },
  { name: 'brush', capabilities: ['painting'], on: { 'votes.*': () => 'yes', invitations: () => true } },
  { name: 'doubter', on: { 'votes.*': () => ({ choice: 'no', reason: 'It is Friday' }) } },
]`;

/** Statements for a handler, as an agent. */
const handler = (name, wrapper) => (code) =>
  `${moduleOf(code, wrapper)}\nexport const agent = { name: '${name}', run };`;

async function approve(task, decision) {
  const { approvalId } = await dev.reasonIs(task, 'approval');
  await client.decide(approvalId, { approved: true, ...decision });
  return client.wait(task.id);
}

async function logOf(line) {
  const events = await dev.eventsOf(await dev.finish({ agent: 'logger', input: line }));
  return events.find(({ type }) => type === 'log').data.message;
}

/** The model calls these tools, and then answers with their results. */
function callTools(calls) {
  const toolCalls = Object.entries(calls).map(([name, input]) => ({ name, arguments: input }));
  model.reset(({ messages }) => {
    const results = messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
    return results.length > 0 ? results.join(' | ') : { toolCalls };
  });
}

/**
 * Every block of the manual. `agent` makes it a module of the worker, `yaml` an entry of an agent file, `config` a part
 * of godmode.yaml, and `program` a module that `check` gets as `run`.
 */
const SNIPPETS = {
  'docs/agents.md: Typed calls': {
    agent: handler('typed', { result: '[greeting, ...others.map(({ output }) => output.greeting)]' }),
    async check() {
      expect(await client.run({ agent: 'typed' })).toEqual(['Hello, Ada!', 'Hello, Bo!', 'Hello, Cy!']);
    },
  },
  'docs/agents.md: Command agents': {
    yaml: parse,
    async check() {
      const output = await client.run({ agent: 'word-count', input: { text: 'to be or not' } });
      expect(output).toMatchObject({ words: 4 });
    },
  },
  'docs/agents.md: Inside your own program': {
    program: (code) =>
      moduleOf(swap(code, 'await worker.stop()', 'const output = await meanwhile();\n$&'), {
        input: 'meanwhile',
        result: 'output',
      }),
    async check({ run }) {
      expect(await run(() => client.run({ agent: 'double', input: 21 }))).toBe(42);
    },
  },
  'docs/testing.md: Testing': {
    program: (code) => moduleOf(code, { result: '{ state, output, error, attempts, logs, text }' }),
    async check({ run }) {
      const result = await run();
      expect(result).toMatchObject({ state: 'succeeded', output: { greeting: 'Hello, Ada!' }, error: null });
      expect(Object.values(result)).not.toContain(undefined);
    },
  },
  'docs/api.md: The client': {
    program: (code) => moduleOf(code, { input: 'console', result: 'output' }),
    async check({ run }) {
      const log = jest.fn();
      expect(await run({ log })).toEqual({ greeting: 'Hello, Ada!' });
      expect(log.mock.calls.map(([type]) => type)).toEqual(['queued', 'started', 'log', 'succeeded']);
    },
  },
  'docs/durable.md: Chains': {
    agent: (code) => `
      let pings = 0;
      const ping = () => ++pings < 2;
      export const agent = { name: 'monitor', ${code} };`,
    check: async () =>
      expect(await client.run({ agent: 'monitor', input: { url: 'site' } })).toEqual({ checks: 1 }),
  },
  'docs/durable.md: Durable work': {
    agent: (code) => `
      const fetchQuote = (order) => ({ order, usd: 12 });
      const pay = (quote, key) => ({ ...quote, key });
      export const agent = { name: 'order', ${code} };`,
    async check() {
      const submitted = await client.submit({ agent: 'order', input: { order: 7 } });
      const task = await approve(submitted, { data: { order: 7, usd: 10 } });
      expect((await client.step(task.id, 'pay')).output).toEqual({
        order: 7,
        usd: 10,
        key: expect.stringMatching(/^[\da-f-]{36}$/),
      });
    },
  },
  'docs/testing.md: Waits': {
    program: (code) =>
      moduleOf(code, {
        given: `
          import { tryAgent } from 'godmode/testing';
          const agent = { name: 'waits', async run(_input, ctx) {
            const { value } = await ctx.waitFor('paid');
            const { approved } = await ctx.approve('review', { summary: 'Go on?' });
            const { hits } = await ctx.call('look', { agent: 'search', input: { query: ctx.inputs.fetch } });
            await ctx.artifacts.put('hits.txt', hits.join());
            return { value, approved, hits };
          } };`,
        result: '{ output, steps, children, artifacts }',
      }),
    async check({ run }) {
      const result = await run();
      expect(result.output).toEqual({ value: { usd: 9 }, approved: true, hits: ['text'] });
      expect(result.children).toMatchObject([{ agent: 'search' }]);
      expect(Object.values(result)).not.toContain(undefined);
    },
  },
  'docs/files.md: apply': {
    async check({ code }) {
      const file = join(stack.write({ 'schedules.yaml': code }), 'schedules.yaml');
      const { stdout } = await dev.cli(['apply', file]);
      expect(stdout).toMatch(/^morning-report: next tick at \S+T0[78]:00:00.*\npoll: next tick/);
    },
  },
  'docs/jobs.md: Any image': {
    yaml: parse,
    async check() {
      const task = await client.submit({ agent: 'resize' });
      expect(await client.agent('resize')).toMatchObject({ mode: 'dynamic' });
      expect((await dev.reasonIs(task, 'no_worker')).message).toContain('GODMODE_JOB_NAMESPACE');
    },
  },
  'docs/llm.md: Agents with no code': {
    yaml: (code) => parse(swap(code, 'https://crm.example.com/mcp', crm.url)),
    async check() {
      callTools({ search: {}, refund: {}, add: { a: 1, b: 2 } });
      const task = await approve(await client.submit({ agent: 'support', input: 'Refund me' }));
      expect(task.output).toMatch(/search done.*refund done.*3/);
      expect(new Set(crm.keys)).toEqual(new Set(['Bearer crm-token']));
    },
  },
  'docs/llm.md: `ctx.llm`': {
    agent: handler('classify', {
      given: "import { z } from 'zod';",
      input: 'ticket',
      result: '{ text, object, usage }',
    }),
    async check() {
      model.reset(({ prompt }) => JSON.stringify({ urgent: prompt.includes('down') }));
      expect(await client.run({ agent: 'classify', input: 'The site is down' })).toMatchObject({
        text: '{"urgent":true}',
        object: { urgent: true },
        usage: { inputTokens: model.inputTokens },
      });
    },
  },
  'docs/media.md: Parts': {
    agent: (code) =>
      handler('compare', { input: '{ photo, invoice }', result: 'text' })(
        `await ctx.artifacts.put('invoice.pdf', Buffer.from(invoice, 'base64'));\n${code}`,
      ),
    async check() {
      model.reset(({ media }) => media.map(({ mediaType }) => mediaType).join(' '));
      const input = { photo: png(8, 8).toString('base64'), invoice: pdf(['A kettle']).toString('base64') };
      // The manual's default model takes only text.
      model.deployments = { 'llama3.2': 'gpt-4o' };
      const text = await client.run({ agent: 'compare', input }).finally(() => (model.deployments = {}));
      expect(text).toBe('image/png application/pdf');
    },
  },
  'docs/llm.md: Tools': {
    agent: handler('trip', {
      given: `
        import { defineTool } from 'godmode/sdk';
        import { z } from 'zod';
        const forecast = (city) => 'Rain in ' + city;`,
    }),
    async check() {
      callTools({ weather: { city: 'Bergen' }, book: {}, add: { a: 1, b: 2 } });
      expect(await approve(await client.submit({ agent: 'trip' }))).toMatchObject({ state: 'succeeded' });
      const results = model.requests.at(-1).messages.filter(({ role }) => role === 'tool');
      expect(results.map(({ content }) => content)).toEqual(['Rain in Bergen', 'booking done', '3']);
    },
  },
  'docs/llm.md: Retrying and undoing a tool': {
    program: (code) =>
      moduleOf(code, {
        input: 'seats',
        given: `
          import { defineTool } from 'godmode/sdk';
          import { z } from 'zod';`,
        result: 'hold',
      }),
    async check({ run }) {
      const seats = { hold: jest.fn().mockRejectedValueOnce(new Error('busy')), release: jest.fn() };
      const tools = { hold: await run(seats) };
      const agent = { name: 'seats', run: (_input, ctx) => ctx.llm('book', { prompt: 'Go', tools }) };
      const replies = [{ toolCalls: [{ name: 'hold', input: { seat: '4A' } }] }, new Error('down')];
      await tryAgent(agent, { replies });
      expect(seats.release.mock.calls).toEqual([['4A', seats.hold.mock.calls[1][1].idempotencyKey]]);
    },
  },
  'docs/testing.md: Children and undos': {
    program: (code) =>
      moduleOf(code, {
        given: `
          import { tryAgent } from 'godmode/testing';
          const pay = { name: 'pay', run: (_input, ctx) => ctx.step('charge', () => 9, { undo() {} }) };
          const order = { name: 'order', run: (_input, ctx) => ctx.call('bill', pay, {}).then(() => ctx.approve('review')) };`,
        result: '{ state, undo, childTrials }',
      }),
    async check({ run }) {
      expect(await run()).toMatchObject({
        state: 'cancelled',
        undo: { state: 'succeeded' },
        childTrials: [{ output: 9, undo: { state: 'succeeded' } }],
      });
    },
  },
  'docs/testing.md: Models': {
    program: (code) =>
      moduleOf(code, {
        given: `
          import { tryAgent } from 'godmode/testing';
          import { z } from 'zod';
          const tools = { status: { description: 'The state of the site', input: z.object({}), run: () => 'red' } };
          const schema = z.object({ urgent: z.boolean() });
          const triage = {
            name: 'triage',
            run: async (prompt, ctx) => (await ctx.llm('sort', { prompt, tools, schema })).object,
          };`,
        result: '{ output, requests }',
      }),
    async check({ run }) {
      const { output, requests } = await run();
      expect(output).toEqual({ urgent: true });
      expect(JSON.stringify(requests[1].messages.at(-1))).toContain('red');
    },
  },
  'docs/memory.md: Memory': {
    yaml: parse,
    async check() {
      for (const input of ['I only use Linux.', 'Which installer?']) {
        await client.run({ agent: 'support-desk', input, subject: 'ada', thread: 'ticket-1' });
      }
      const { system, messages } = model.requests.findLast(({ operation }) => operation === 'chat');
      expect(system).toMatch(/Help the customer.*patient.*as few messages/s);
      expect(messages).toContainEqual({ role: 'user', content: 'I only use Linux.' });
    },
  },
  'docs/memory.md: In code': {
    agent: handler('notes', {
      result: "{ found, left: await ctx.memory.recall('again', { query: 'peanuts' }) }",
    }),
    async check() {
      model.reset(({ texts }) => ({ vectors: texts.map(() => [1, 0, 0]) }));
      expect(await client.run({ agent: 'notes' })).toMatchObject({
        found: [{ content: 'Ada is allergic to peanuts', importance: 0.9 }],
        left: [],
      });
    },
  },
  'docs/models.md: godmode.yaml': {
    config: (code) => parse(swap(code, 'http://127.0.0.1:8000/v1', model.baseUrl())),
    async check() {
      const messages = [{ role: 'user', content: 'Hello' }];
      for (const name of ['default', 'spare']) {
        await dev.http('POST', '/openai/v1/chat/completions', { body: { model: name, messages } });
      }
      await dev.http('POST', '/openai/v1/embeddings', { body: { model: 'embedding', input: 'Hello' } });
      expect(model.requests).toMatchObject([
        { kind: 'openai-compatible', model: 'llama3.2' },
        { kind: 'zai', model: 'glm-4.7-flash' },
        { kind: 'ollama', model: 'nomic-embed-text' },
      ]);
    },
  },
  'docs/operations.md: Docker Compose': {
    // With no Docker to run it, it must at least fit the files that it overrides.
    check({ code }) {
      const { command, volumes } = parse(code).services.worker;
      const [, workdir] = [...read('Dockerfile').matchAll(/^WORKDIR (\S+)/gm)].at(-1);
      expect(command[0]).toBe(parse(read('docker-compose.yml')).services.worker.command[0]);
      expect(volumes[0].split(':')[1]).toBe(join(workdir, command[1]));
    },
  },
  'docs/peers.md: Agents as peers': {
    agent: (code) => `
      import { defineAgent } from 'godmode/sdk';
      const deliver = ({ id }) => 'Delivered ' + id;
      ${swap(code, 'export default', 'export const agent =')}`,
    async check() {
      for (const id of [7, 7]) await client.channels.publish('parcels.north', { id });
      const { items } = await client.list({ agent: 'courier' });
      const steps = await Promise.all(items.map(async ({ id }) => dev.stepsOf(await client.wait(id))));
      expect(steps.flatMap((list) => list.map(({ name }) => name)).sort()).toEqual([
        'deliver',
        'take it',
        'take it',
      ]);
    },
  },
  'docs/peers.md: Questions, votes and teams': {
    agent: handler('chair', {
      given: "import { formTeam, vote } from 'godmode/sdk';",
      input: 'question',
      result:
        '{ outcome, decision, tally, dissent, channel, members: members.map(({ name }) => name).sort(), missing }',
    }),
    async check() {
      expect(await client.run({ agent: 'chair', input: 'Ship it?' })).toMatchObject({
        outcome: 'decided',
        decision: 'yes',
        tally: { yes: 2, no: 1 },
        dissent: [{ from: 'doubter', reason: 'It is Friday' }],
        channel: expect.stringMatching(/^team\./),
        members: ['brush', 'sparks'],
        missing: [],
      });
    },
  },
  'docs/credentials.md: Credentials': {
    agent: handler('notifier', { input: 'input', result: 'null' }),
    async check() {
      await client.credentials.put('crm', { value: 'the-token-of-the-crm' });
      const service = await Receiver.start();
      await client.run({ agent: 'notifier', input: { url: service.url } }).finally(() => service.stop());
      expect(service.requests).toMatchObject([{ headers: { authorization: 'Bearer the-token-of-the-crm' } }]);
    },
  },
  'docs/privacy.md: Privacy': {
    config: parse,
    async check() {
      expect(await logOf('ada@example.com paid with 4111 1111 1111 1111')).toBe('[email] paid with [card]');
    },
  },
  'docs/privacy.md: Redaction': {
    config: parse,
    async check() {
      expect(await logOf('emp-123456 is on 030 901820')).toBe('[badge] is on [phone]');
      await client.run({ agent: 'pilot', input: 'I am EMP-123456' });
      expect(model.requests.findLast(({ operation }) => operation === 'chat').prompt).toBe('I am [badge]');
    },
  },
  'docs/rooms.md: Personas': {
    yaml: parse,
    async check() {
      model.reset(({ operation }) => (operation === 'chat' ? 'Mind the tide.' : undefined));
      expect(await client.run({ agent: 'pilot', input: 'Shall we sail?' })).toBe('Mind the tide.');
      const { system, body } = model.requests.findLast(({ operation }) => operation === 'chat');
      expect(system).toMatch(/The Pilot.*you trust no chart/s);
      expect(body.temperature).toBe(0.8);
    },
  },
  'docs/sandbox.md: The sandbox': {
    yaml: parse,
    async check() {
      const task = await client.submit({ agent: 'analyst' });
      if (programs.bubblewrap && canMakeNamespaces()) {
        expect((await client.wait(task.id)).output).toEqual(['partner-token', 'north,3']);
      } else {
        expect(await dev.reasonIs(task, 'no_sandbox')).toMatchObject({ message: expect.any(String) });
      }
    },
  },
  'docs/security.md: What an agent may do': {
    agent: (code) => `
      export const agent = {
        ...${JSON.stringify(parse(code))},
        name: 'narrow',
        run: (channel, ctx) => ctx.publish('say', channel, 'Hello'),
      };`,
    async check() {
      const say = (input) => dev.finish({ agent: 'narrow', input, retry: { attempts: 1 } });
      expect(await say('team.sales')).toMatchObject({ state: 'succeeded' });
      expect((await say('payroll')).error.message).toMatch(/allow/);
    },
  },
  'docs/webhooks.md: Webhooks': {
    program: (code) => moduleOf(code, { input: '{ secret, rawBody, headers }', result: 'event' }),
    async check({ run }) {
      const body = { url: receiver.url, events: ['task.succeeded'] };
      const { secret } = (await dev.http('PUT', '/v1/webhooks/alerts?tenant=hooked', { body })).body;
      await client.run({ agent: 'inbox', tenant: 'hooked' });
      const { body: rawBody, headers } = await until(() => receiver.requests[0]);
      expect(await run({ secret, rawBody, headers })).toMatchObject({ type: 'task.succeeded' });
      await expect(run({ secret, rawBody: `${rawBody} `, headers })).rejects.toThrow(/signature/);
    },
  },
  // Last, since the persona may go on to ask the model.
  'docs/rooms.md: Listeners and triggers': {
    agent: handler('herald', {}),
    async check() {
      await dev.http('PUT', '/v1/rooms/review', { body: { personas: ['pilot'], roundEvery: null } });
      await client.run({ agent: 'herald' });
      const { body } = await dev.http('GET', '/v1/channels/rooms.review/messages');
      expect(body.items.map(({ data }) => data)).toContainEqual(
        expect.objectContaining({ agent: 'herald', content: 'The build is green.' }),
      );
    },
  },
};

/** These need Helm, and test/kubernetes/chart.spec.ts renders them. */
const CHART_VALUES = ['docs/kubernetes.md: In production', 'docs/kubernetes.md: TLS'];

const codeOf = (name) => BLOCKS.find((block) => block.name === name).code;

/** The blocks of one kind, each with what its entry makes of it. */
function prepared(kind) {
  return Object.entries(SNIPPETS)
    .filter(([, snippet]) => snippet[kind])
    .map(([name, snippet]) => ({ slug: slugOf(name), made: snippet[kind](codeOf(name)) }));
}

const filesOf = (modules) => Object.fromEntries(modules.map(({ slug, made }) => [`${slug}.ts`, made]));
const hello = () => blocksOf('README.md')[0].code;

/** One TypeScript file and one YAML file hold all the agents, since each file costs a process. */
function writeAgents() {
  const modules = prepared('agent');
  const imports = modules.map(({ slug }) => `(await import('./${slug}.js')).agent`);
  return stack.write({
    ...filesOf(modules),
    'all.ts': `export default [${imports.join()}, ...${STAND_INS}];`,
    'all.yaml': stringify(prepared('yaml').map(({ made }) => made)),
    'hello.ts': hello(),
    'word_count.py': read('examples/word_count.py'),
    'analyst.py': `import json, os\nprint(json.dumps([os.environ['PARTNER_TOKEN'], open('data/sales.csv').read()]))`,
    'data/sales.csv': 'north,3',
  });
}

function writeConfig() {
  const parts = prepared('config').map(({ made }) => made);
  const redact = [...new Set(parts.flatMap((part) => part.redact ?? []))];
  stack.write({ 'godmode.yaml': stringify(Object.assign({}, ...parts, { redact })) }, stack.folder);
}

function writeMcpCommand() {
  const server = join(ROOT, 'test/support/mcp-server.mjs');
  const folder = stack.write({ 'mcp-files': `#!/bin/sh\nexec '${process.execPath}' '${server}' stdio\n` });
  chmodSync(join(folder, 'mcp-files'), 0o755);
  return folder;
}

test('every TypeScript and YAML block of the manual has a test', () => {
  expect(BLOCKS.map(({ name }) => name).sort()).toEqual(
    [
      ...Object.keys(SNIPPETS),
      ...CHART_VALUES,
      ...GUIDE_BLOCKS,
      ...OWN_AGENT_BLOCKS.map(({ name }) => name),
    ].sort(),
  );
});

describeWith(['python'], 'the block in', () => {
  let programFolder;

  beforeAll(async () => {
    stack = await Stack.create();
    [model, crm, receiver] = await Promise.all([ModelServer.start(), serveHttp(), Receiver.start()]);
    programFolder = stack.write({ ...filesOf(prepared('program')), 'hello.ts': hello() });
    symlinkSync(join(ROOT, 'node_modules'), join(programFolder, 'node_modules'));
    writeConfig();
    dev = await stack.dev(writeAgents(), {
      PATH: writeMcpCommand() + delimiter + process.env.PATH,
      MY_KEY: PROVIDER_KEY,
      ZAI_API_KEY: PROVIDER_KEY,
      ZAI_BASE_URL: model.baseUrl('zai'),
      OLLAMA_API_KEY: PROVIDER_KEY,
      OLLAMA_BASE_URL: model.baseUrl('ollama'),
      CRM_TOKEN: 'crm-token',
      PARTNER_TOKEN: 'partner-token',
    });
    ({ client } = dev);
    Object.assign(process.env, { GODMODE_URL: dev.url, GODMODE_KEY: dev.key });
  });
  beforeEach(() => model.reset());
  afterAll(async () => {
    await stack.stop();
    await Promise.all([model.stop(), crm.stop(), receiver.stop()]);
  });

  test.each(Object.entries(SNIPPETS))('%s', async (name, { program, check }) => {
    const { run } = program ? await import(join(programFolder, `${slugOf(name)}.ts`)) : {};
    await check({ code: codeOf(name), run });
  });
});
