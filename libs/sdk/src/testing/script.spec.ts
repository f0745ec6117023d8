import { tryAgent } from 'godmode/testing';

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
