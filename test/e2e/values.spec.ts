import { Flows } from '../support/flows.js';
import { freePort } from '../support/process.mjs';
import { KEY } from '../support/stack.js';

const LONG = '1234567890123456789';
const ADVICE = 'send it as a string';

const DECLINING = `
  class Declined extends Error {
    constructor(charge) { super('declined'); this.charge = charge }
  }
  async function run(input, ctx) {
    const error = await ctx.step('pay', () => { throw new Declined({ at: new Date(5) }) }).catch((error) => error);
    const seen = [error instanceof Declined, error.charge.at.getTime()];
    await ctx.sleep('nap', 1);
    return seen;
  }
  export default [{ name: 'declining', mode: 'dynamic', errors: [Declined], run }];`;

describe('G12: a value comes back as it went in, or is refused with its path', () => {
  const flows = new Flows();
  const cli = (...args) =>
    flows.stack.godmode(args, { env: { GODMODE_URL: flows.api.url, GODMODE_KEY: KEY } });
  const thrice = { retry: { attempts: 3, backoff: 0 } };

  beforeAll(async () => {
    await flows.start([]);
    const printing = `name: printing\ncommand: [echo, '{"ids": [${LONG}]}']`;
    await flows.stack.worker(
      flows.api,
      flows.stack.write({ 'declining.js': DECLINING, 'printing.yaml': printing }),
    );
  });
  afterAll(() => flows.stack.stop());

  test.each(['flow', 'boxed-flow'])(
    'a step of %s gives the original, and the API its plain view',
    async (agent) => {
      const task = await flows.finish(
        `const make = () => ({ at: new Date(0), byId: new Map([[1n, NaN]]), tags: new Set(['a']), bytes: Buffer.from('hi') });
       const { deepStrictEqual } = process.getBuiltinModule('assert');
       deepStrictEqual(await ctx.step('load', make), make());
       await ctx.sleep('nap', 1)`,
        { agent },
      );
      expect(task).toMatchObject({ error: null, attempt: 2 });
      const view = { at: '1970-01-01T00:00:00.000Z', byId: [['1', 'NaN']], tags: ['a'], bytes: 'aGk=' };
      expect((await flows.api.stepsOf(task))[0].output).toEqual(view);
    },
  );

  test('a Response is harmless if it is ignored, and reading it fails the task at once', async () => {
    const get = `const response = await ctx.step('get', () => fetch(input.url));`;
    const rest = { input: { url: flows.api.url }, ...thrice };
    expect((await flows.finish(`${get} return 1`, rest)).output).toBe(1);
    for (const use of ['return response.status', 'return { response }']) {
      expect(await flows.finish(get + use, rest)).toMatchObject({
        attempt: 1,
        error: { code: 'invalid_output', message: expect.stringMatching(/step "get".*a Response/) },
      });
    }
  });

  test.each([
    [`return { rows: [new Map()] }`, 'invalid_output', 'rows[0]: is a Map'],
    [`return { total: ctx.step('a', () => 1) }`, 'invalid_output', 'total: is a promise'],
    [`await ctx.call('a', { agent: 'flow', input: { n: NaN } })`, 'invalid_input', 'input.n: is NaN'],
    [
      `await ctx.map('a', [child(''), { agent: 'flow', input: 1n }])`,
      'invalid_input',
      '[1].input: is a BigInt',
    ],
    [`await ctx.detach('a', { agent: 'flow', input: [new Set()] })`, 'invalid_input', 'input[0]: is a Set'],
    [`await ctx.approve('a', { data: { usd: 1 / 0 } })`, 'invalid_input', 'data.usd: is Infinity'],
    [`await ctx.publish('a', 'news', { ids: new Set() })`, 'invalid_input', 'data.ids: is a Set'],
    [`await ctx.ask('a', 'news', { ids: new Set() })`, 'invalid_input', 'data.ids: is a Set'],
    [`await ctx.board.update('a', 'sum', (sum) => sum + 1)`, 'invalid_input', 'value: is NaN'],
  ])('%s is refused', async (code, errorCode, message) => {
    expect(await flows.finish(code, thrice)).toMatchObject({
      attempt: 1,
      error: { code: errorCode, message: expect.stringContaining(message) },
    });
  });

  test('the client refuses such a body', async () => {
    await expect(flows.client.submit({ agent: 'flow', input: { ids: new Set() } })).rejects.toMatchObject({
      code: 'invalid_request',
      issues: [{ path: 'input.ids', message: 'is a Set, which JSON cannot hold' }],
    });
  });

  describe('a number that would be rounded is refused', () => {
    test.each([LONG, '1e999'])('%s, in any body, and nothing is stored', async (number) => {
      const task = await flows.submit(
        `return [await ctx.approve('check', { data: { id: 1 } }), await ctx.waitFor('go')]`,
      );
      const { approvalId } = await flows.api.reasonIs(task, 'approval');
      for (const [method, route, body, path] of [
        ['POST', '/v1/tasks', '{"agent": "flow", "input": {"id": #}}', 'input.id'],
        ['POST', `/v1/tasks/${task.id}/signals/go`, '{"id": #}', 'id'],
        ['POST', `/v1/approvals/${approvalId}`, '{"approved": true, "data": {"id": #}}', 'data.id'],
        ['PUT', '/v1/board/key', '{"value": [#]}', 'value[0]'],
        ['POST', '/v1/channels/news/messages', '{"data": #}', 'data'],
      ]) {
        const answer = await flows.api.http(method, route, { raw: body.replace('#', number) });
        expect([answer.status, answer.body.issues]).toEqual([
          400,
          [{ path, message: expect.stringContaining(ADVICE) }],
        ]);
      }
      await flows.api.http('POST', `/v1/tasks/${task.id}/signals/go`, { raw: '[0.1, 1e21, 1.10]' });
      await flows.api.http('POST', `/v1/approvals/${approvalId}`, { body: { approved: true } });
      expect((await task.end()).output).toMatchObject([{ data: { id: 1 } }, { value: [0.1, 1e21, 1.1] }]);
    });

    test("in a command's stdout", async () => {
      expect((await flows.api.finish({ agent: 'printing' })).error).toMatchObject({
        code: 'invalid_output',
        message: `output.ids[0]: ${LONG} would be rounded to 1234567890123456800; ${ADVICE}`,
      });
    });

    test('in an argument', async () => {
      const { code, stderr } = await cli('run', 'flow', `{"id": ${LONG}}`).result();
      expect([code, stderr]).toEqual([1, expect.stringMatching(`id: ${LONG} .*${ADVICE}`)]);
    });

    test('in a call over MCP', async () => {
      const raw = `{"jsonrpc": "2.0", "id": 7, "method": "tools/call", "params": {"name": "flow", "arguments": {"id": ${LONG}}}}`;
      const refusal = new RegExp(`params.arguments.id: .*${ADVICE}`);
      expect((await flows.api.http('POST', '/mcp', { raw })).body.error.message).toMatch(refusal);
      const env = { GODMODE_URL: flows.api.url, GODMODE_KEY: KEY };
      const { stdout } = await flows.stack.godmode(['mcp'], { env, input: `${raw}\n` }).result();
      expect(JSON.parse(stdout)).toMatchObject({ id: 7, error: { message: expect.stringMatching(refusal) } });
    });
  });

  describe('the causes of an error', () => {
    const nested = `new Error('a', { cause: new RangeError('b', { cause: Object.assign(new Error('c'), { code: 'E_C' }) }) })`;
    const causes = { name: 'RangeError', message: 'b', cause: { message: 'c', code: 'E_C' } };

    /** What a catch sees in the first run and in a replay, before the error fails the task. */
    async function caughtAndThrown(work, look, rest) {
      const task = await flows.finish(
        `const error = await ${work}.catch((error) => error);
         mark(JSON.stringify(${look})); await ctx.sleep('nap', 1); throw error`,
        rest,
      );
      expect(task.marks().length).toBeGreaterThan(1);
      expect(new Set(task.marks()).size).toBe(1);
      return { ...task, caught: JSON.parse(task.marks()[0]) };
    }

    test('of a failed fetch', async () => {
      const { caught, error } = await caughtAndThrown(
        `ctx.step('get', () => fetch(input.url))`,
        '[error instanceof TypeError, error.message, error.cause.code]',
        { input: { url: `http://127.0.0.1:${await freePort()}` } },
      );
      expect(caught).toEqual([true, 'fetch failed', 'ECONNREFUSED']);
      expect(error).toMatchObject({
        code: 'agent_error',
        name: 'TypeError',
        cause: { code: 'ECONNREFUSED' },
      });
      expect(error.message).toMatch(/^fetch failed \(connect ECONNREFUSED [\d.:]+\)\n/);
    });

    test('of Promise.any, which `godmode show` prints', async () => {
      const { id, caught, error } = await caughtAndThrown(
        `ctx.step('any', () => Promise.any([Promise.reject(${nested}), Promise.reject('no')]))`,
        '[error instanceof AggregateError, error.errors[0].cause.cause.code, error.errors[1]]',
      );
      expect(caught).toEqual([true, 'E_C', 'no']);
      expect(error.errors).toEqual([{ message: 'a', cause: causes }, { message: 'no' }]);
      expect((await cli('show', id).result()).stdout).toMatch(
        /error 1: Error: a\n +caused by RangeError: b\n +caused by Error \[E_C\]: c\n +error 2: Error: no/,
      );
    });

    test("of a child's child, and of a graph's node", async () => {
      const failing = `throw Object.assign(${nested}, { code: 'E_A' })`;
      const { caught, error } = await caughtAndThrown(
        `ctx.call('child', child('await ctx.call("inner", child(input.failing))'))`,
        '[error.cause.code, error.cause.cause.cause.code]',
        { input: { failing } },
      );
      expect(caught).toEqual(['E_A', 'E_C']);
      const expected = { code: 'child_failed', cause: { code: 'E_A', cause: causes } };
      expect(error).toMatchObject(expected);

      const tasks = { node: flows.request(failing).request };
      const graph = await flows.api.http('POST', '/v1/graphs', { body: { tasks } });
      expect((await flows.client.wait(graph.body.id)).error).toMatchObject(expected);
      expect((await flows.api.childrenOf(graph.body))[0].error).toMatchObject({
        code: 'agent_error',
        errorCode: 'E_A',
      });
    });

    test("a class in the definition's `errors` survives a step", async () => {
      expect(await flows.api.finish({ agent: 'declining' })).toMatchObject({ attempt: 2, output: [true, 5] });
    });
  });
});
