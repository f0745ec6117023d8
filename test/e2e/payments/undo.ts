import { until } from '../../support/process.mjs';
import { withTools } from './support.js';

export function undo(flows) {
  const { submit, finish, undoOf } = withTools(flows);
  const undone = (task) => task.marks().filter((line) => line.startsWith('undo'));

  test.each([
    ['a cancel', 'flow', {}, 'cancelled'],
    ['a cancel', 'boxed-flow', {}, 'cancelled'],
    ['its deadline', 'flow', { deadline: '3s' }, 'deadline'],
  ])(
    'G13: after %s, a %s task that waits for an approval releases its stock',
    async (_, agent, rest, code) => {
      const task = await submit(
        `const hold = await ctx.step('hold', ({ idempotencyKey }) => ({ key: idempotencyKey, at: new Date(5) }), {
         undo: (value, { stepKey, idempotencyKey }) => ctx.log('released', {
           isSame: value.key === stepKey && hold.key === stepKey, hasOwnKey: idempotencyKey !== stepKey, at: value.at.getTime() }) });
       ctx.log('held');
       await ctx.approve('review');
       ctx.log('approved')`,
        { agent, labels: { order: '7' }, subject: 'ann', ...rest },
      );
      await flows.api.reasonIs(task, 'approval');
      if (!rest.deadline)
        expect((await flows.client.cancel(task.id)).undo).toMatchObject({ taskId: expect.any(String) });
      const undo = await undoOf(task);
      expect(undo).toMatchObject({
        state: 'succeeded',
        handler: 'undo',
        version: 1,
        labels: { order: '7' },
        subject: 'ann',
      });
      const logs = (await flows.api.eventsOf(undo))
        .filter(({ type }) => type === 'log')
        .map(({ data }) => data);
      expect(logs).toEqual([{ message: 'released', fields: { isSame: true, hasOwnKey: true, at: 5 } }]);
      expect(await flows.client.get(task.id)).toMatchObject({
        error: { code },
        undo: { taskId: undo.id, state: 'succeeded' },
      });
    },
  );

  test('undos run last first, one of a step that failed gets undefined, and no forward step runs', async () => {
    const task = await finish(`
      await undoable('hold'); await act('quote');
      try { await undoable('pay', 1) } finally { void act('after') }
      await undoable('ship')`);
    expect(task.undo.state).not.toBe('failed');
    await undoOf(task);
    expect(task.marks()).toEqual([
      'hold',
      'quote',
      'pay',
      'after',
      'undo pay: undefined',
      'undo hold: hold done',
    ]);
  });

  test('a task that succeeds, or has begun no step with `undo`, is not undone', async () => {
    const tasks = [
      await finish(`await undoable('hold')`),
      await finish(`await act('quote', 1); await undoable('hold')`),
    ];
    expect(tasks.map(({ state, undo }) => [state, undo])).toEqual([
      ['succeeded', null],
      ['failed', null],
    ]);
  });

  test('an undo waits for a step that ignores the cancel', async () => {
    const task = await submit(`
      await ctx.step('pay', async () => { mark('start'); while (!exists(input.gate)) await sleep(10); mark('end') },
        { undo: (value) => mark('undo ' + value) })`);
    await until(() => task.marks().length > 0);
    const { undo } = await flows.client.cancel(task.id);
    expect((await flows.api.reasonIs({ id: undo.taskId }, 'stopping')).taskId).toBe(task.id);
    task.open();
    await undoOf(task);
    expect(task.marks()).toEqual(['start', 'end', 'undo undefined']);
  });

  test("children are undone in their call's place, whether they succeeded or were cancelled", async () => {
    const task = await submit(`
      await undoable('a');
      await ctx.call('first', kid("await undoable('b'); await ctx.call('deep', kid('await undoable(\\\\'c\\\\')'))"));
      await undoable('d');
      await ctx.map('many', [kid("await undoable('e')"), kid("await act('plain')"), kid("await undoable('f')")], { concurrency: 1 });
      await ctx.call('last', kid("await undoable('g'); await ctx.waitFor('never')"))`);
    await until(async () => (await flows.api.childrenOf(task)).at(4)?.reason.code === 'signal');
    await flows.client.cancel(task.id);
    expect((await undoOf(task)).state).toBe('succeeded');
    expect(
      undone(task)
        .map((line) => line[5])
        .join(''),
    ).toBe('gfedcba');
  });

  test('a child that fails is undone at once, and only once, before its parent is', async () => {
    const task = await submit(`
      await undoable('a');
      await ctx.call('child', kid(\`await ctx.step('b', () => 1, { undo: async () => { await at(input.gate); mark('undo b') } }); throw new Error('no')\`))`);
    const { undo } = await task.end();
    const [child] = await flows.api.childrenOf(task);
    await until(async () => (await flows.client.get(undo.taskId)).reason.taskId === child.undo.taskId);
    task.open();
    await undoOf(task);
    expect(task.marks()).toEqual(['a', 'undo b', 'undo a: a done']);
  });

  test("a parent's undo stops at a child whose own undo has failed, and takes no limit that the child's needs", async () => {
    const limit = { key: 'bank', max: 1 };
    const task = await finish(
      `await undoable('a');
       await ctx.call('child', kid(\`
         await ctx.step('b', () => 1, { undo() { if (!exists(input.gate)) throw new Error('bank is down') } });
         throw new Error('no')\`, { limit: input.limit, retry: { attempts: 1, backoff: 300 } }))`,
      { limit, input: { limit } },
    );
    const [child] = await flows.api.childrenOf(task);
    expect((await undoOf(task)).error.message).toContain(`Retry its undo, ${child.undo.taskId}`);
    expect(undone(task)).toEqual([]);
    task.open();
    for (const { undo } of [child, task]) {
      await flows.client.retry(undo.taskId);
      expect((await flows.client.wait(undo.taskId)).state).toBe('succeeded');
    }
    expect(undone(task)).toEqual(['undo a: a done']);
  });

  test('a child that loses a race is undone, and its parent, which succeeds, is not', async () => {
    const task = await submit(`
      await undoable('a');
      await Promise.race([ctx.call('slow', kid("await undoable('b'); await ctx.waitFor('never')")), ctx.waitFor('go')])`);
    const child = await until(async () =>
      (await flows.api.childrenOf(task)).find(({ reason }) => reason.code === 'signal'),
    );
    await flows.client.signal(task.id, 'go');
    await undoOf(child);
    expect([(await task.end()).undo, undone(task)]).toEqual([null, ['undo b: b done']]);
  });

  test('the nodes of a graph that fails are undone, last first', async () => {
    const { request, marks } = flows.request('');
    const node = (code, after) => ({ ...request, after, input: { ...request.input, code } });
    const undoable = (name) => `await ctx.step('x', () => 1, { undo: () => mark('${name}') });`;
    const graph = await flows.client.submitGraph({
      tasks: {
        a: node(undoable('a')),
        b: node(undoable('b'), ['a']),
        c: node(`${undoable('c')} throw new Error('no')`, ['b']),
      },
    });
    expect((await undoOf(graph)).state).toBe('succeeded');
    expect(marks()).toEqual(['c', 'b', 'a']);
    await expect(flows.client.retry(graph.id)).rejects.toThrow(/The node "[ab]" was undone/);
    const fork = await flows.client.fork(graph.id, { fromStep: 'c' });
    await undoOf(fork);
    expect(marks()).toEqual(['c', 'b', 'a', 'c', 'b', 'a']);
  });

  test("an undo keeps its origin's thread", async () => {
    const thread = 'undo-thread';
    const first = await submit(
      `await ctx.step('a', () => 1, { undo: () => at(input.gate) }); await ctx.waitFor('never')`,
      { thread },
    );
    const second = await submit('', { thread });
    await flows.api.reasonIs(first, 'signal');
    const { undo } = await flows.client.cancel(first.id);
    await flows.api.logged({ id: undo.taskId }, 'waiting');
    expect((await flows.client.get(second.id)).reason).toMatchObject({ code: 'thread', taskId: undo.taskId });
    first.open();
    expect((await second.end()).state).toBe('succeeded');
  });

  test('an undo that fails frees the thread, and a retry of it goes on where it stopped', async () => {
    const thread = 'failing-undo';
    const task = await finish(
      `await undoable('a');
       await ctx.step('b', () => 1, { undo: () => { mark('undo b'); if (!exists(input.gate)) throw new Error('bank is down') } });
       await undoable('c', 1)`,
      { thread },
    );
    const undo = await undoOf(task);
    expect(undo).toMatchObject({ state: 'failed', attempt: 3, error: { message: 'bank is down' } });
    expect((await finish('', { thread })).state).toBe('succeeded');
    await expect(flows.client.retry(task.id)).rejects.toThrow(/that is failed. Retry that first/);
    task.open();
    await flows.client.retry(undo.id);
    await flows.client.wait(undo.id);
    expect(undone(task)).toEqual(['undo c: undefined', ...Array(4).fill('undo b'), 'undo a: a done']);
  });

  test('a cancel by filter does not cancel the undos that it makes', async () => {
    const labels = { batch: 'undo' };
    const task = await submit(
      `await ctx.step('a', () => 1, { undo: () => at(input.gate) }); await ctx.waitFor('never')`,
      { labels },
    );
    await flows.api.reasonIs(task, 'signal');
    const cancelAll = async () =>
      (await flows.api.http('POST', '/v1/tasks/cancel', { body: { filter: { label: 'batch=undo' } } })).body;
    expect([await cancelAll(), await cancelAll()]).toMatchObject([{ count: 1 }, { count: 0 }]);
    task.open();
    expect((await undoOf(task)).state).toBe('succeeded');
  });

  test('a step inside another cannot have an undo', async () => {
    const task = await finish(`await ctx.step('outer', () => undoable('inner'))`);
    expect([task.error.code, task.marks()]).toEqual(['step_conflict', []]);
  });
}
