import { join } from 'node:path';
import { Ajv2020 } from 'ajv/dist/2020.js';
import { startCollector } from '../support/collector.js';
import { Flows } from '../support/flows.js';
import { overStdio, startCall } from '../support/mcp.js';
import { connectMcp, CURRENT, overHttp, PREVIOUS } from '../support/mcp-client.mjs';
import { freePort, until } from '../support/process.mjs';
import { answerWith, Receiver } from '../support/receiver.mjs';
import { KEY, ROOT } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const AGENTS = join(ROOT, 'test/support/mcp-agents');
const NO_SUCH_TASK = '019b5584-7c2e-7a10-8c4f-3d2a9e6b1f00';

const textOf = ({ content }) => content[0].text;
const namesOf = async (mcp) => (await mcp.listTools()).tools.map(({ name }) => name);

describeWith(['postgres'], 'MCP', () => {
  const flows = new Flows();
  const clients = [];
  let collector;

  async function connect(transport, revision) {
    clients.push(await connectMcp(transport, revision));
    return clients.at(-1);
  }
  const http = (key = KEY, query = '') => overHttp(flows.api.url, key, query);
  const stdio = (env, args) =>
    overStdio({
      cwd: flows.stack.folder,
      env: { GODMODE_URL: flows.api.url, GODMODE_KEY: KEY, ...env },
      args,
    });
  const inputFor = (code) => flows.request(code).request.input;
  const keyFor = async (request) => (await flows.client.keys.create({ name: 'mcp', ...request })).key;

  beforeAll(async () => {
    collector = await startCollector();
    await flows.start(['postgres'], { ...collector.env, GODMODE_WEBHOOK_ALLOW: '127.0.0.1' }, AGENTS);
    await flows.api.online('loose');
  });
  afterAll(async () => {
    await Promise.all(clients.map((client) => client.close()));
    await flows.stack.stop();
    collector.stop();
  });

  describe.each([
    ['HTTP', CURRENT, http],
    ['HTTP', PREVIOUS, http],
    ['stdio', CURRENT, stdio],
    ['stdio', PREVIOUS, stdio],
  ])('over %s, on revision %s', (_name, revision, transport) => {
    let mcp, tools;

    beforeAll(async () => {
      mcp = await connect(transport(), revision);
      // From here on, the client checks each result against its tool's output schema.
      tools = Object.fromEntries((await mcp.listTools()).tools.map((tool) => [tool.name, tool]));
    });

    test('each agent that takes tasks is a tool, with its own schemas', async () => {
      expect(mcp.getNegotiatedProtocolVersion()).toBe(revision);
      const { input, output } = await flows.client.agent('typed');
      expect(tools.typed.inputSchema).toEqual({ ...input, $schema: undefined, 'x-derived': undefined });
      expect(tools.typed.outputSchema.properties.output).toEqual(output);
      expect([tools.listener, tools['memory-consolidator']]).toEqual([undefined, undefined]);
      expect(tools.echo.inputSchema).toMatchObject({
        properties: { prompt: { type: 'string' } },
        additionalProperties: true,
      });

      const result = await mcp.call('typed', { rows: [{ name: 'é\0😀' }] });
      const task = await flows.client.get(result.structuredContent.taskId);
      expect(task).toMatchObject({
        input: { rows: [{ name: 'é\0😀' }] },
        output: { count: 1, greeting: 'hi' },
      });
      expect(result.structuredContent).toEqual({ taskId: task.id, state: 'succeeded', output: task.output });
      expect(JSON.parse(textOf(result))).toEqual(task.output);
      expect(textOf(await mcp.call('_get_task'))).toBe('The agent');
    });

    test('an input that is not an object is the argument "input"', async () => {
      expect(tools.shout).toMatchObject({
        description: 'Shouts',
        inputSchema: { type: 'object', properties: { input: { type: 'string' } }, required: ['input'] },
      });
      expect(textOf(await mcp.call('shout', { input: 'hi' }))).toBe('HI');

      const fits = new Ajv2020().compile(tools.nested.inputSchema);
      expect([fits({ input: [1, [2]] }), fits({ input: [1, ['2']] })]).toEqual([true, false]);
      expect((await mcp.call('nested', { input: [1, [2]] })).structuredContent.output).toEqual([[1, [2]]]);
    });

    test('schemas that a client would stumble on still make a tool that works', async () => {
      expect(tools.loose.inputSchema.properties).toEqual({ any: {}, none: { not: {} } });
      expect((await mcp.call('loose', { any: 1 })).structuredContent.output.code).toBe('a-b');
    });

    test('progress is reported, and only ever rises', async () => {
      const { request, open } = flows.request(
        `ctx.progress(0.5, 'Half'); ctx.progress(0.2, 'Back'); await at(input.gate); return 'done'`,
      );
      const { reports, result } = await startCall(mcp, 'flow', request.input);
      await until(() => reports.length === 3);
      open();
      expect(textOf(await result)).toBe('done');
      expect(reports.slice(1)).toMatchObject([
        { progress: 0.5, total: 1, message: 'Half' },
        { message: 'Back' },
      ]);
      expect(reports[2].progress).toBeGreaterThan(0.5);
    });

    test("a call and get_task give the output of a chain's last link", async () => {
      const input = inputFor(`return input.isLast ? 'done' : ctx.continueWith({ ...input, isLast: true })`);
      const result = await mcp.call('flow', input);
      const { chain } = await flows.client.get(result.structuredContent.taskId);
      const again = await mcp.call('get_task', { taskId: chain.firstTaskId });
      expect([textOf(result), textOf(again)]).toEqual(['done', 'done']);
    });

    test('cancelling a call cancels its tree, but cancelling get_task does not', async () => {
      const call = await startCall(
        mcp,
        'flow',
        inputFor(`await ctx.call('c', child('await at(input.gate)'))`),
      );
      const child = await until(async () => (await flows.api.childrenOf(call))[0]);
      const other = await flows.submit('await at(input.gate)');
      (await startCall(mcp, 'get_task', { taskId: other.id })).cancel();
      call.cancel();
      for (const { id } of [call, child]) expect((await flows.client.wait(id)).state).toBe('cancelled');
      other.open();
      expect((await other.end()).state).toBe('succeeded');
    });

    test('a failure or wrong arguments are a result that a model can read; the rest are errors', async () => {
      const failed = await mcp.call('puppet', { fatal: 'Out of paper' });
      expect(failed).toMatchObject({ isError: true, structuredContent: { error: { code: 'agent_error' } } });
      expect(textOf(failed)).toContain('Out of paper');
      for (const [name, given, message] of [
        ['typed', { rows: [{}] }, 'input.rows[0].name: is required'],
        ['shout', {}, 'input: is required'],
        ['shout', { input: 'a', loud: true }, 'loud: unknown field'],
        ['get_task', { taskId: 'seven' }, 'taskId: must be an id'],
        ['cancel_task', { taskId: NO_SUCH_TASK }, 'has no task'],
      ]) {
        const result = await mcp.call(name, given);
        expect([result.isError, textOf(result)]).toEqual([true, expect.stringContaining(message)]);
      }
      await expect(mcp.call('nobody')).rejects.toMatchObject({ code: -32602 });
      await expect(mcp.call('echo', [1])).rejects.toMatchObject({ code: -32602 });
    });
  });

  test('long work gives a handle, with which it is read or cancelled', async () => {
    const mcp = await connect(stdio({}, ['--wait', '0', '--tenant', 'acme']));
    const { request, open } = flows.request('await at(input.gate); return 7');
    const [first, second] = [await mcp.call('flow', request.input), await mcp.call('flow', request.input)];
    const { taskId } = first.structuredContent;
    expect(first.isError).toBeUndefined();
    for (const words of [textOf(first), first.structuredContent.next]) {
      expect(words).toContain(`Call get_task with {"taskId":"${taskId}"}`);
    }
    // However long the model asks to wait, the connection's own limit holds.
    const hasty = await connect(http(KEY, '?tenant=acme&wait=0.1'));
    expect(textOf(await hasty.call('get_task', { taskId, wait: 300 }))).toContain('has not ended yet');

    const cancelled = await mcp.call('cancel_task', { taskId: second.structuredContent.taskId });
    expect(cancelled).toMatchObject({ isError: false, structuredContent: { state: 'cancelled' } });
    const { body: audit } = await flows.api.http('GET', '/v1/audit?tenant=acme');
    expect(audit.items[0]).toMatchObject({ action: 'task.cancel', target: second.structuredContent.taskId });
    open();
    expect(textOf(await mcp.call('get_task', { taskId, wait: 60 }))).toBe('7');
    expect((await flows.client.get(taskId, { tenant: 'acme' })).output).toBe(7);
  });

  test('a key has only the tools, the tasks and the tenant that it has over REST', async () => {
    const key = await keyFor({ scopes: ['submit', 'read'], tenant: 'shop', agents: ['echo'] });
    const mcp = await connect(http(key));
    expect(await namesOf(mcp)).toEqual(['echo', 'get_task', 'cancel_task']);
    await expect(mcp.call('puppet')).rejects.toMatchObject({ code: -32602 });
    const { taskId } = (await mcp.call('echo', { a: 1 })).structuredContent;
    expect((await flows.client.get(taskId, { tenant: 'shop' })).output).toEqual({ a: 1 });

    for (const request of [{ agent: 'echo' }, { agent: 'puppet', tenant: 'shop' }]) {
      const { id } = await flows.client.submit({ ...request, delay: '1h' });
      for (const tool of ['get_task', 'cancel_task']) {
        expect(textOf(await mcp.call(tool, { taskId: id }))).toBe(`The tenant "shop" has no task ${id}.`);
      }
    }
    await expect(connect(http(key, '?tenant=other'), PREVIOUS)).rejects.toThrow('bound to the tenant');

    const blind = await connect(http(await keyFor({ scopes: ['submit'], tenant: 'shop' })));
    expect(await namesOf(blind)).not.toContain('get_task');
    expect(textOf(await blind.call('get_task', { taskId }))).toContain('the scope "read"');
  });

  test("a call joins its client's trace, and is cancelled when its client closes", async () => {
    const [traceId, spanId] = ['ab'.repeat(16), 'cd'.repeat(8)];
    const mcp = await connect(stdio());
    await mcp.callTool({ name: 'echo', _meta: { traceparent: `00-${traceId}-${spanId}-01` } });
    const isConnected = (path) => path.startsWith('tools/call echo > ') && path.endsWith('invoke_agent echo');
    expect(await until(() => collector.pathsIn(traceId, spanId).some(isConnected))).toBe(true);

    const { id } = await startCall(mcp, 'flow', inputFor('await at(input.gate)'));
    await mcp.close();
    expect((await flows.client.wait(id)).state).toBe('cancelled');
  });

  test.each([
    [{ GODMODE_KEY: 'wrong' }, 'This key is not known here'],
    [{ GODMODE_URL: '', GODMODE_KEY: '' }, 'No God Mode is running here'],
    ['a closed port', 'No answer from God Mode at http://127.0.0.1'],
  ])('`godmode mcp` with %j says what is wrong', async (env, message) => {
    const closed = { GODMODE_URL: `http://127.0.0.1:${await freePort()}` };
    const mcp = await connect(stdio(typeof env === 'string' ? closed : env), PREVIOUS);
    await expect(mcp.listTools()).rejects.toThrow(message);
  });

  describe('by hand', () => {
    const HEADERS = { 'content-type': 'application/json', accept: 'application/json, text/event-stream' };
    const post = (request, headers) =>
      flows.api.http('POST', '/mcp', { ...request, headers: { ...HEADERS, ...headers } });

    function current(method, revision = CURRENT) {
      const _meta = {
        'io.modelcontextprotocol/protocolVersion': revision,
        'io.modelcontextprotocol/clientCapabilities': {},
      };
      const headers = { 'mcp-protocol-version': revision, 'mcp-method': method };
      return [{ body: { jsonrpc: '2.0', id: 1, method, params: { _meta } } }, headers];
    }
    const previous = (method) => ({ body: { jsonrpc: '2.0', id: 1, method } });

    test.each([
      ['an unknown revision', current('tools/list', '2099-01-01'), 400, -32022],
      ['an unknown old revision', [previous('ping'), { 'mcp-protocol-version': '1999-01-01' }], 400, -32000],
      ['a header that says otherwise', [current('tools/list')[0], current('tools/call')[1]], 400, -32020],
      ['an unknown method', current('tools/polish'), 404, -32601],
      ['an unknown method of old', [previous('tools/polish')], 200, -32601],
      ['broken JSON', [{ raw: '{"jsonrpc": ' }], 400, -32700],
      ['no body', [{}], 400, -32700],
      ['what is no message', [{ body: { hello: 1 } }], 400, -32600],
      ['a batch', [{ body: [previous('ping').body] }], 400, -32600],
    ])("%s gets the protocol's own error", async (_name, request, status, code) => {
      const answer = await post(...request);
      const message = answer.body ?? JSON.parse(/^data: (.*)/m.exec(answer.text)[1]);
      expect([answer.status, message.error.code]).toEqual([status, code]);
    });

    test('only a key that may submit gets in', async () => {
      const { id: task } = await flows.client.submit({ agent: 'echo' });
      const statusWith = async (key) =>
        (await post(previous('ping'), { authorization: `Bearer ${key}` })).status;
      expect(await statusWith('wrong')).toBe(401);
      for (const terms of [
        { scopes: ['read', 'approve'] },
        { scopes: ['worker'] },
        { scopes: ['submit'], task },
      ]) {
        expect(await statusWith(await keyFor(terms))).toBe(403);
      }
    });

    test("there is no stream to get, and nothing for another site's page", async () => {
      expect((await flows.api.http('GET', '/mcp')).status).toBe(405);
      expect((await post(previous('ping'), { origin: 'https://other.test' })).status).toBe(403);
    });
  });

  test('on the older revision, a cancellation may reach another replica, and only from its own session', async () => {
    const replica = await flows.stack.supervisor();
    const [transport, othersTransport] = [http(), http()];
    const [mcp, other] = [await connect(transport, PREVIOUS), await connect(othersTransport, PREVIOUS)];
    const { request, open } = flows.request('await at(input.gate)');
    // Each is the second request of its client, and so they have the same id.
    const calls = [
      await startCall(mcp, 'flow', request.input),
      await startCall(other, 'flow', request.input),
    ];
    await replica.http('POST', '/mcp', {
      body: { jsonrpc: '2.0', method: 'notifications/cancelled', params: { requestId: 1 } },
      headers: {
        'content-type': 'application/json',
        accept: 'application/json, text/event-stream',
        'mcp-session-id': transport.sessionId,
      },
    });
    expect((await calls[0].result).structuredContent.state).toBe('cancelled');

    // On that revision, to hang up is not to cancel. And a replica that stops gives handles to those who wait.
    await other.close();
    const waiting = await startCall(await connect(overHttp(replica.url, KEY)), 'flow', request.input);
    await replica.process.stop();
    expect((await waiting.result).structuredContent.taskId).toBe(waiting.id);
    open();
    for (const { id } of [calls[1], waiting]) expect((await flows.client.wait(id)).state).toBe('succeeded');
  });

  test('a tree pauses for approval, and its result and its webhooks arrive although the supervisor is killed', async () => {
    const receiver = await Receiver.start(answerWith(503));
    try {
      const events = ['approval.requested', 'task.succeeded'];
      const { secret } = await flows.client.webhooks.put('desk', { url: receiver.url, events });
      const mcp = await connect(stdio());
      const ask = `return (await ctx.approve('pay', { summary: 'Pay $5' })).comment`;
      const call = await startCall(
        mcp,
        'flow',
        inputFor(`return ctx.call('c', child(${JSON.stringify(ask)}))`),
      );
      await until(() => call.reports.some(({ message }) => message.includes('the approval "pay"')));
      const failed = await until(async () =>
        (await flows.client.webhooks.deliveries()).items.find(({ status }) => status === 503),
      );
      expect(Date.parse(failed.nextTryAt) - Date.parse(failed.triedAt)).toBeLessThan(10_000);

      await flows.api.process.stop('SIGKILL');
      expect(textOf(await call.result)).toMatch(new RegExp(`No answer[^]*${call.id}.*Call get_task`));
      receiver.requests = [];
      receiver.answer = answerWith(200);
      flows.api = await flows.stack.supervisor({ port: flows.api.port });

      const [{ type, data: approval }] = await receiver.events(secret);
      expect([type, approval.rootId]).toEqual(['approval.requested', call.id]);
      expect((await mcp.call('get_task', { taskId: call.id, wait: 0 })).structuredContent).toMatchObject({
        state: 'waiting',
        approvals: [{ id: approval.id, summary: 'Pay $5' }],
      });
      await flows.client.decide(approval.id, { approved: true, comment: 'Paid' });
      expect(textOf(await mcp.call('get_task', { taskId: call.id }))).toBe('Paid');
      expect((await receiver.events(secret, 2))[1]).toMatchObject({
        type: 'task.succeeded',
        data: { id: call.id, output: 'Paid' },
      });
    } finally {
      receiver.stop();
    }
  });
});
