import { setTimeout as sleep } from 'node:timers/promises';
import { tryAgent } from 'godmode/testing';

const agent = (run, rest) => ({ name: 'a', run: (_input, ctx) => run(ctx), ...rest });

const random = (ctx) => ctx.step(`x${Math.random()}`, () => 1);

/** The bug: a replay runs no step's function, so it never sets the variable. */
const setsVariable = (use) => async (ctx) => {
  let order;
  await ctx.step('load', () => void (order = { id: 1 }));
  if (use(order)) await ctx.step('pay', () => 1);
};

test.each([
  ['with no wait', random, /"a" has diverged.*recorded step "x0\./],
  ['after a wait', (ctx) => random(ctx).then(() => ctx.sleep('nap', '1h')), /recorded step "x0\./],
  ['in a task that fails', (ctx) => random(ctx).then(() => Promise.reject(new Error('no'))), /"x0\./],
  ['in a child', (ctx) => ctx.call('it', { agent: 'b' }), /"b" has diverged/],
  ['by returning', setsVariable((order) => order), /returned without asking for the recorded step "pay"/],
  ['by throwing', setsVariable((order) => order.id), /step "pay".* It threw: .*undefined/],
])('a replay that diverges %s is thrown', async (name, run, message) => {
  const children = name === 'in a child' ? { b: agent(random, { name: 'b' }) } : {};
  await expect(tryAgent(agent(run), { children, attempts: 1 })).rejects.toThrow(message);
});

test('the last replay runs no step, logs nothing and is no attempt', async () => {
  let runs = 0;
  const run = async (ctx) => {
    await Promise.race([ctx.step('count', () => ++runs), ctx.sleep('nap', '1h')]);
    ctx.log('done');
  };
  expect(await tryAgent(agent(run))).toMatchObject({ state: 'succeeded', attempts: 1, logs: ['done'] });
  expect(runs).toBe(1);
});

test.each([
  ['a name that is used twice', (ctx) => ctx.step('x', () => 1).then(() => ctx.step('x', () => 2))],
  [
    'a step that changes its kind',
    (ctx) => (ctx.task.attempt === 1 ? ctx.sleep('x', '1h') : ctx.step('x', () => 1)),
  ],
])('%s is a result, with step_conflict', async (_name, run) => {
  expect((await tryAgent(agent(run))).error).toMatchObject({ code: 'step_conflict' });
});

test('`attempts` counts failures since the last progress', async () => {
  const tried = new Set();
  const failOnce = (name) => tried.has(name) || (tried.add(name), Promise.reject(new Error('once')));
  const run = async (ctx) => {
    for (const name of 'abcde') await ctx.step(name, () => failOnce(name));
    await ctx.step('last', () => Promise.reject(new Error('always')));
  };
  expect(await tryAgent(agent(run), { attempts: 2 })).toMatchObject({
    error: { message: 'always' },
    attempts: 7,
  });
});

test("a step's backoffs take no time, also inside another step", async () => {
  const failTwice = (tries) => () => (++tries < 3 ? Promise.reject(new Error('busy')) : tries);
  const [outer, inner] = [failTwice(0), failTwice(0)];
  const retry = { attempts: 3, backoff: '1h' };
  const run = async (ctx) => [
    await ctx.patch('new'),
    await ctx.step('outer', outer, { retry }),
    await ctx.step('around', () => ctx.step('inner', inner, { retry })),
  ];
  expect((await tryAgent(agent(run), { attempts: 1 })).output).toEqual([true, 3, 3]);
});

test('a retry waits for a step that outlasts its attempt', async () => {
  const calls = [];
  const pay = async ({ signal }) => {
    calls.push('begin');
    while (!signal.aborted) await sleep(5);
    await sleep(50);
    calls.push('end');
  };
  const payer = agent((ctx) => ctx.step('pay', pay));
  expect((await tryAgent(payer, { timeout: 200, attempts: 2 })).error.code).toBe('timeout');
  expect(calls.slice(0, 3)).toEqual(['begin', 'end', 'begin']);
});
