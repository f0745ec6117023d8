import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import { FatalError } from 'godmode/sdk';
import { tryAgent } from 'godmode/testing';

const agent = (run, rest) => ({ name: 'a', run: (_input, ctx) => run(ctx), ...rest });

let ledger;
beforeEach(() => void (ledger = []));

const hold = (ctx, item) =>
  ctx.step(`hold ${item}`, () => (ledger.push(`+${item}`), item), {
    undo: (value) => ledger.push(`-${value}`),
  });

const holder = {
  name: 'holder',
  async run({ item, then }, ctx) {
    await hold(ctx, item);
    if (then === 'fail') throw new FatalError('no');
    if (then === 'wait') await ctx.approve('review');
  },
};

test("a task that fails is undone last first, with its children in their calls' places", async () => {
  const run = async (ctx) => {
    await hold(ctx, 'a');
    await ctx.map('both', holder, [{ item: 'b' }, { item: 'c' }]);
    await hold(ctx, 'd');
    throw new FatalError('no');
  };
  const { state, undo, childTrials } = await tryAgent(agent(run), { children: { holder } });
  expect(ledger.join(' ')).toBe('+a +b +c +d -d -c -b -a');
  expect([state, undo.state, Object.keys(undo.steps)]).toEqual([
    'failed',
    'succeeded',
    ['hold d', 'both', 'hold a'],
  ]);
  expect(childTrials[0]).toMatchObject({ state: 'succeeded', undo: { state: 'succeeded' } });
});

test.each([
  ['succeeds', null, '+a -a +b'],
  ['fails', new FatalError('no'), '+a -a +b -b'],
])('a child that fails is undone at once, and once, if its parent then %s', async (_name, error, lines) => {
  const run = async (ctx) => {
    await ctx.call('it', holder, { item: 'a', then: 'fail' }).catch(() => hold(ctx, 'b'));
    if (error) throw error;
  };
  const { undo } = await tryAgent(agent(run), { children: { holder } });
  expect([ledger.join(' '), undo !== null]).toEqual([lines, error !== null]);
});

test("`cancelAt` cancels the task at a child's wait", async () => {
  const run = async (ctx) => {
    await hold(ctx, 'a');
    await ctx.call('it', holder, { item: 'b', then: 'wait' });
  };
  expect(await tryAgent(agent(run), { children: { holder }, cancelAt: 'review' })).toMatchObject({
    state: 'cancelled',
    undo: { state: 'succeeded' },
    childTrials: [{ state: 'cancelled' }],
  });
  expect(ledger.join(' ')).toBe('+a +b -b -a');
  await expect(tryAgent(holder, { input: { item: 'a' }, cancelAt: 'review' })).rejects.toThrow(
    'never parked at "review"',
  );
});

test('a step that `signal` cuts off is undone once it has stopped, with its key and no value', async () => {
  const controller = new AbortController();
  const pay = async ({ idempotencyKey, signal }) => {
    setImmediate(() => controller.abort());
    await once(signal, 'abort');
    await sleep(50);
    return ledger.push(idempotencyKey);
  };
  const undo = (value, { stepKey }) => ledger.push(stepKey, value);
  const payer = agent((ctx) => ctx.step('pay', pay, { undo }));
  expect(await tryAgent(payer, { signal: controller.signal })).toMatchObject({ state: 'cancelled' });
  expect(ledger).toEqual([expect.any(String), ledger[0], undefined]);
});

test('an undo that keeps failing is tried three times, and shows its error', async () => {
  const run = async (ctx) => {
    await ctx.step('pay', () => 1, { undo: () => Promise.reject(new Error('no bank')) });
    throw new Error('no');
  };
  expect((await tryAgent(agent(run), { attempts: 1 })).undo).toMatchObject({
    state: 'failed',
    attempts: 3,
    error: { message: 'no bank' },
  });
});

test("a parent's undo stops at a child whose own undo has failed", async () => {
  const payer = agent(async (ctx) => {
    await ctx.step('pay', () => 1, { undo: () => Promise.reject(new Error('no bank')) });
    throw new FatalError('no');
  });
  const run = async (ctx) => {
    await hold(ctx, 'a');
    await ctx.call('it', payer, {});
  };
  const { undo } = await tryAgent(agent(run, { name: 'parent' }), { children: { a: payer } });
  expect([undo.state, undo.error.message, ledger]).toEqual([
    'failed',
    expect.stringContaining('no bank'),
    ['+a'],
  ]);
});
