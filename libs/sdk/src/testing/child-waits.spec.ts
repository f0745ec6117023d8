import { FatalError } from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';
import { z } from 'zod';

const agent = (run, rest) => ({ name: 'a', run: (_input, ctx) => run(ctx), ...rest });

test('a real child has its own hooks, schemas, steps and retries, and shares the scripts', async () => {
  const calls = [];
  const pay = {
    name: 'pay',
    input: z.object({ usd: z.number().default(5) }),
    start: () => calls.push('start'),
    stop: () => calls.push('stop'),
    async run({ usd }, ctx) {
      const { approved } = await ctx.approve('review');
      const { text } = await ctx.llm('note', { prompt: 'Why?' });
      await ctx.step('charge', ({ idempotencyKey }) => {
        if (calls.push(idempotencyKey) === 2) throw new Error('busy');
      });
      return { usd, approved, text };
    },
  };
  const trial = await tryAgent(
    agent(async (ctx) => [await ctx.call('first', pay, {}), await ctx.call('second', pay, { usd: 7 })]),
    { children: { pay }, approvals: { review: { approved: true } }, replies: ['one', 'two'] },
  );
  expect(trial).toMatchObject({
    output: [
      { usd: 5, approved: true, text: 'one' },
      { usd: 7, approved: true, text: 'two' },
    ],
    childTrials: [
      { agent: 'pay', step: 'first', state: 'succeeded', attempts: 3, steps: { note: { text: 'one' } } },
      { agent: 'pay', step: 'second', state: 'succeeded', attempts: 2 },
    ],
  });
  const [, first, , second] = calls;
  expect(calls).toEqual(['start', first, first, second, 'stop']);
  expect(first).not.toBe(second);
});

test.each([
  ['an input that does not fit', { input: { n: 'x' } }, /"it" was refused. input.n/, []],
  ['an output that does not fit', { input: { n: 1 } }, /invalid_output/, [1]],
  ["the request's own attempts", { input: { n: 0 }, retry: { attempts: 2 } }, /agent_error: zero/, [2]],
])('%s fails the call', async (_name, request, message, attempts) => {
  const b = {
    name: 'b',
    input: z.object({ n: z.number() }),
    output: { type: 'string' },
    run: ({ n }) => n || Promise.reject(new Error('zero')),
  };
  const caller = agent((ctx) => ctx.call('it', { agent: 'b', ...request }));
  const { error, childTrials } = await tryAgent(caller, { children: { b } });
  expect(error).toMatchObject({ code: 'child_failed', message: expect.stringMatching(message) });
  expect(childTrials.map((child) => child.attempts)).toEqual(attempts);
});

test.each([
  [3, 'done', ['succeeded', 'succeeded', 'succeeded']],
  [1, 'late', ['succeeded', 'succeeded', 'cancelled']],
])('children share the simulated clock, %i at a time', async (concurrency, output, states) => {
  const nap = { name: 'nap', run: (_input, ctx) => ctx.sleep('nap', '1h') };
  const run = (ctx) =>
    Promise.race([
      ctx.map('all', nap, [1, 2, 3], { concurrency }).then(() => 'done'),
      ctx.sleep('limit', '150m').then(() => 'late'),
    ]);
  const trial = await tryAgent(agent(run), { children: { nap } });
  expect([trial.output, trial.childTrials.map(({ state }) => state)]).toEqual([output, states]);
});

test('an agent may be its own child, and each task has its own artifacts', async () => {
  const count = {
    name: 'count',
    async run(n, ctx) {
      await ctx.artifacts.put('n', String(n));
      return n === 0 ? 0 : 1 + (await ctx.call('rest', count, n - 1));
    },
  };
  const { output, artifacts, childTrials } = await tryAgent(count, { input: 3, children: { count } });
  expect([output, String(artifacts.n), String(childTrials[0].artifacts.n)]).toEqual([3, '3', '2']);
});

test('one child wins a claim, and frees it if it fails', async () => {
  const b = {
    name: 'b',
    async run(fails, ctx) {
      const won = await ctx.claim('take', 'key');
      if (fails) throw new FatalError('no');
      return won;
    },
  };
  const caller = agent((ctx) => ctx.map('all', b, [true, false, false]));
  const { output } = await tryAgent(caller, { children: { b } });
  expect(output.map((child) => child.output)).toEqual([null, true, false]);
});

test('the model is offered a real agent with its description and schema', async () => {
  const b = { name: 'b', description: 'Doubles', input: z.object({ n: z.number() }), run: ({ n }) => 2 * n };
  const { requests } = await tryAgent(
    agent((ctx) => ctx.llm('ask', { prompt: 'Go', tools: [{ agent: 'b' }] })),
    { children: { b }, replies: [{ toolCalls: [{ name: 'b', input: { n: 4 } }] }, 'done'] },
  );
  expect(requests[1]).toMatchObject({ tools: [{ description: 'Doubles', input: { required: ['n'] } }] });
  expect(requests[1].messages.at(-1).content).toBe('8');
});
