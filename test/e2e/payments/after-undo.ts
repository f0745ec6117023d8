import { withTools } from './support.js';

export function afterUndo(flows) {
  const { submit, finish, undoOf } = withTools(flows);
  const keyed = (name) =>
    `await ctx.step('${name}', ({ idempotencyKey }) => mark('key ' + idempotencyKey), { undo() {} });`;
  const keysOf = (task) => task.marks().filter((line) => line.startsWith('key'));

  async function retried(task) {
    await undoOf(task);
    await flows.client.retry(task.id);
    return task.end();
  }

  test('a retry waits for the undo, and then runs the undone steps again under new keys', async () => {
    const task = await finish(`
      await act('quote'); ${keyed('hold')}
      await ctx.step('gated', () => 1, { undo: () => at(input.gate) });
      await ctx.sleep('nap', 1); await act('pay', 1)`);
    await expect(flows.client.retry(task.id)).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining(task.undo.taskId),
    });
    task.open();
    expect(await retried(task)).toMatchObject({ state: 'succeeded', undo: null });
    expect(task.marks().filter((line) => !line.startsWith('key'))).toEqual(['quote', 'pay', 'pay']);
    expect(new Set(keysOf(task)).size).toBe(2);
  });

  test.each([
    [`await undoable('hold'); await act('email'); await act('pay', 1)`, /repeat the step "email", which/],
    [
      `await undoable('hold'); await ctx.call('mail', kid('')); await act('pay', 1)`,
      /repeat task \S+, in "mail"/,
    ],
    [
      `await ctx.call('book', kid("await act('email'); await undoable('hold')")); await act('pay', 1)`,
      /the step "email" of task/,
    ],
  ])('a retry of %s is refused, since it would repeat an effect', async (code, message) => {
    const task = await finish(code, { labels: { retry: 'refused' } });
    await expect(retried(task)).rejects.toMatchObject({
      status: 409,
      message: expect.stringMatching(message),
    });
    const bulk = await flows.api.http('POST', '/v1/tasks/retry', {
      body: { filter: { label: 'retry=refused' } },
    });
    expect(bulk.body.count).toBe(0);
  });

  test('a retry waits anew for a signal that followed an undone step', async () => {
    const task = await submit(`
      const order = await ctx.waitFor('order'); await undoable('charge');
      const { value } = await ctx.waitFor('settled');
      if (!value) throw new Error('not settled');
      return [order.value, value]`);
    await flows.client.signal(task.id, 'order', 7);
    await flows.client.signal(task.id, 'settled', false);
    await undoOf(task);
    await flows.client.retry(task.id);
    expect((await flows.api.reasonIs(task, 'signal')).signal).toBe('settled');
    await flows.client.signal(task.id, 'settled', true);
    expect((await task.end()).output).toEqual([7, true]);
  });

  test('a child that failed keeps what it did before its first undone step', async () => {
    const task = await finish(
      `await ctx.call('book', kid(\`await act('quote'); ${keyed('hold')} await act('pay', 1)\`))`,
    );
    expect((await retried(task)).state).toBe('succeeded');
    expect(task.marks().filter((line) => line === 'quote')).toHaveLength(1);
    expect(new Set(keysOf(task)).size).toBe(2);
  });

  test('a child that is made anew has new keys for what was undone, and the old ones for the rest', async () => {
    const pay = `await ctx.step('pay', ({ idempotencyKey }) => { mark('pay ' + idempotencyKey); if (count('a') < 2) throw new Error('timed out') })`;
    const task = await finish(
      `await undoable('a'); await ctx.call('book', kid(\`${keyed('hold')} ${pay}\`))`,
    );
    expect((await retried(task)).state).toBe('succeeded');
    const payments = task.marks().filter((line) => line.startsWith('pay'));
    expect([payments.length, new Set(payments).size, new Set(keysOf(task)).size]).toEqual([2, 1, 2]);
    expect((await flows.api.childrenOf(task)).map(({ state }) => state)).toEqual(['failed', 'succeeded']);
  });

  test('a fork never undoes a step or a child that it kept', async () => {
    const origin = await finish(`
      await undoable('hold'); await act('from');
      await ctx.call('book', kid("await undoable('seat')"));
      await undoable('pay'); if (count('pay') > 1) throw new Error('no')`);
    await undoOf(await flows.client.fork(origin.id, { fromStep: 'from' }));
    expect(origin.marks()).toEqual(['hold', 'from', 'seat', 'pay', 'from', 'pay', 'undo pay: pay done']);
  });

  test('a fork never keeps a step or a child that was undone', async () => {
    const origin = await finish(
      `await act('quote'); await undoable('hold'); await ctx.call('book', kid("await undoable('seat')")); await act('pay', 1)`,
    );
    await undoOf(origin);
    const before = origin.marks().length;
    const fork = await flows.client.fork(origin.id, { fromStep: 'pay' });
    expect((await flows.client.wait(fork.id)).state).toBe('succeeded');
    expect(origin.marks().slice(before)).toEqual(['hold', 'seat', 'pay']);
  });

  test('a fork cannot keep a step that may yet be undone', async () => {
    const origin = await submit(`await undoable('hold'); await ctx.waitFor('go')`);
    await flows.api.reasonIs(origin, 'signal');
    await expect(flows.client.fork(origin.id, { fromStep: 'go' })).rejects.toThrow(/would keep "hold"/);
    await flows.client.cancel(origin.id);
    await undoOf(origin);
  });
}
