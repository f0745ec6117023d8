import { until } from '../../support/process.mjs';

const CLAIM = `return ctx.claim('take', 'job/1')`;

export function claimTests(peers) {
  test('of twenty claims one wins, in each tenant, and the key stays taken after success', async () => {
    const [mine, theirs] = [peers.tenant(), peers.tenant()];
    const tasks = await Promise.all(
      Array.from({ length: 20 }, (_, n) => mine.finish(CLAIM, { agent: n % 2 ? 'ann' : 'bob' })),
    );
    const winners = tasks.filter(({ output }) => output);
    expect(winners).toHaveLength(1);
    expect([(await mine.finish(CLAIM)).output, (await theirs.finish(CLAIM)).output]).toEqual([false, true]);
    expect((await mine.client.claims.list()).items).toMatchObject([
      { key: 'job/1', taskId: winners[0].id, state: 'done' },
    ]);

    await mine.client.claims.delete('job/1');
    expect((await mine.finish(CLAIM)).output).toBe(true);
  });

  test('a claim outlasts a retry, and is freed by a cancel', async () => {
    const { client, submit, finish } = peers.tenant();
    const holder = await submit(`await ctx.claim('take', 'job/1'); throw new Error('Later')`, {
      retry: { attempts: 2, backoff: '1h' },
    });
    await until(async () => (await client.get(holder.id)).reason?.code === 'backoff');
    expect((await finish(CLAIM)).output).toBe(false);
    await expect(client.claims.delete('job/1')).rejects.toMatchObject({ code: 'conflict' });
    await client.cancel(holder.id);
    expect((await finish(CLAIM)).output).toBe(true);
  });

  test('a failure frees it, and a retry goes on only if nobody has taken it since', async () => {
    const { client, finish, marks } = peers.tenant();
    const failing = await finish(`mark(await ctx.claim('take', 'job/1')); throw new Error('No')`);
    const retried = async () => (await client.wait((await client.retry(failing.id)).id)).error.code;
    expect(await retried()).toBe('agent_error');
    expect((await finish(CLAIM)).output).toBe(true);
    expect(await retried()).toBe('step_conflict');
    expect(marks()).toEqual(['true', 'true']);
  });

  test.each([
    [`claim('job 1')`, 'a key, which cannot be undefined'],
    [`claim('take', { id: 1 })`, 'a key, which cannot be [Object]'],
    [`claim('take', '..')`, "a key, which cannot be '..'"],
    [`board.get('plan')`, 'a key, which cannot be undefined'],
    [`publish('team.all')`, 'a channel, which cannot be undefined'],
  ])('ctx.%s fails at once, and says what it takes', async (call, words) => {
    const { attempt, error } = await peers.tenant().finish(`await ctx.${call}`, { retry: { attempts: 3 } });
    expect([attempt, error?.message]).toEqual([1, expect.stringContaining(words)]);
  });

  test('a key that is not a task cannot claim', async () => {
    await expect(peers.api.client.claims.take('job/1')).rejects.toMatchObject({ code: 'forbidden' });
  });
}
