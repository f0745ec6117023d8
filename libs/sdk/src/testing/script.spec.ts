import { tryAgent } from 'godmode/testing';
import { z } from 'zod';

const agent = (run) => ({ name: 'a', run: (_input, ctx) => run(ctx) });

test('it skips sleeps, and scripts signals, approvals and children', async () => {
  const run = async (ctx) => {
    ctx.log('once');
    await ctx.sleep('nap', '30d');
    const { value } = await ctx.waitFor('paid');
    const doubled = await ctx.map(
      'all',
      [1, 2].map((input) => ({ agent: 'double', input })),
    );
    const { data } = await ctx.approve('ship', { data: 'slow' });
    await ctx.artifacts.put('note', 'hi');
    return [value, doubled.map(({ output }) => output), data, ctx.inputs.before];
  };
  const trial = await tryAgent(agent(run), {
    inputs: { before: 7 },
    signals: { paid: 9 },
    approvals: { ship: { approved: true, data: 'fast' } },
    children: { double: (input) => input * 2 },
  });
  expect(trial).toMatchObject({
    output: [9, [2, 4], 'fast', 7],
    logs: ['once'],
    children: [{ input: 1 }, { input: 2 }],
  });
  expect([Object.keys(trial.steps), String(trial.artifacts.note)]).toEqual([
    ['nap', 'paid', 'all', 'ship', 'artifact note'],
    'hi',
  ]);
});

test('what is not scripted times out, and the shortest wait ends first', async () => {
  const run = (ctx) => Promise.race([ctx.sleep('long', '2h'), ctx.waitFor('reply', { timeout: '1h' })]);
  expect((await tryAgent(agent(run))).output).toEqual({ value: null, timedOut: true });
});

const amount = z.object({
  usd: z.number().refine(Number.isInteger, 'must be whole'),
  to: z.string().default('shop'),
});

test("a wait's zod schema gives its defaults, and the handler never gets what it refuses", async () => {
  const run = async (ctx) => [
    (await ctx.waitFor('paid', { schema: amount })).value,
    (await ctx.approve('pay', { schema: amount, data: { usd: 1 } })).data,
  ];
  const approvals = { pay: { approved: true } };
  expect((await tryAgent(agent(run), { signals: { paid: { usd: 9 } }, approvals })).output).toEqual([
    { usd: 9, to: 'shop' },
    { usd: 1, to: 'shop' },
  ]);
  expect((await tryAgent(agent(run), { signals: { paid: { usd: 0.5 } } })).error).toMatchObject({
    code: 'invalid_input',
    message: expect.stringContaining('value.usd: must be whole'),
  });
});

test('a wait with a schema does not park a handler that is not awaiting it', async () => {
  const run = async (ctx) => {
    void ctx.waitFor('paid', { schema: amount });
    await new Promise((resolve) => setTimeout(resolve, 20));
    return 'done';
  };
  expect(await tryAgent(agent(run))).toMatchObject({ output: 'done', attempts: 1 });
});

test('a map with outputs: false gives states and ids', async () => {
  const run = (ctx) => ctx.map('all', [{ agent: 'b' }], { outputs: false });
  const { output } = await tryAgent(agent(run), { children: { b: () => 1 } });
  expect(output).toEqual([{ id: expect.any(String), state: 'succeeded' }]);
});

test('a child that throws fails its call', async () => {
  const children = { b: () => Promise.reject(new Error('no disk')) };
  const { error } = await tryAgent(
    agent((ctx) => ctx.call('it', { agent: 'b' })),
    { children },
  );
  expect(error).toMatchObject({ code: 'child_failed', message: expect.stringContaining('no disk') });
});

test.each([
  [(ctx) => ctx.waitFor('paid'), {}, /wait for ever for "paid"/],
  [(ctx) => ctx.call('it', { agent: 'b' }), {}, /Add "b" to `children`/],
  [
    (ctx) => ctx.waitFor('paid', { schema: amount }),
    { signals: { paid: { usd: '9' } } },
    /signals.paid would be refused. value.usd/,
  ],
  [
    (ctx) => ctx.approve('pay', { data: 250 }),
    { approvals: { pay: { approved: true, data: '2,500' } } },
    /approvals.pay would be refused/,
  ],
  [() => 1, { signals: { payed: 1 } }, /never used signals.payed/],
])('a script that does not fit is thrown', async (run, options, message) => {
  await expect(tryAgent(agent(run), options)).rejects.toThrow(message);
});

test('it gives a message to `on`, and stands in for channels, claims and the board', async () => {
  const listen = async ({ channel, data }, ctx) => {
    const won = [await ctx.claim('a', 'free'), await ctx.claim('b', 'taken')];
    await ctx.board.update('add', 'sum', (sum) => sum + data);
    await ctx.publish('tell', `${channel}.done`, won);
    await ctx.send('thank', 'boss');
  };
  const options = { message: { channel: 'jobs.7', data: 2 }, board: { sum: 1 }, claimed: ['taken'] };
  expect(await tryAgent({ name: 'a', on: { 'jobs.*': listen } }, options)).toMatchObject({
    board: { sum: 3 },
    published: [
      { channel: 'jobs.7.done', data: [true, false] },
      { channel: 'direct.boss', data: null },
    ],
  });
});

test.each([
  [{ on: { 'team.>.all': () => null } }, '"team.>.all" must be a channel'],
  [{ on: { 'team*': () => null } }, '"team*" must be a channel'],
  [{ on: () => null }, 'on: must have a function for each channel'],
  [{ on: {} }, 'run: must be a function'],
])('a wrong subscription is thrown (%#)', async (definition, words) => {
  await expect(tryAgent({ name: 'a', ...definition })).rejects.toThrow(words);
});
