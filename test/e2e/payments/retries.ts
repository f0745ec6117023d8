import { until } from '../../support/process.mjs';
import { THRICE, withTools } from './support.js';

export function retries(flows) {
  const { submit, finish } = withTools(flows);
  const refund = (options) => `
    await act('refund');
    try { await act('close', 1, ${options}) } catch (error) { await act('undo'); throw error }`;

  test('a failure that the handler has acted on stands, and no retry contradicts it', async () => {
    const task = await finish(refund('undefined'), THRICE);
    expect(task).toMatchObject({ state: 'failed', attempt: 1 });
    expect(task.error.message).toMatch(/^close is down\n.*"close".*give it `retry`/);
    await expect(flows.client.retry(task.id)).rejects.toMatchObject({
      status: 409,
      message: expect.stringContaining(`/v1/tasks/${task.id}/fork`),
    });
    expect(task.marks()).toEqual(['refund', 'close', 'undo']);
  });

  test("a step's own retry is spent before the handler sees a failure", async () => {
    const task = await finish(refund('{ retry: { attempts: 2, backoff: 5 } }'), THRICE);
    expect(task).toMatchObject({ state: 'succeeded', attempt: 1 });
    expect(task.marks()).toEqual(['refund', 'close', 'close']);
    expect(await flows.api.stepsOf(task)).toMatchObject([
      { name: 'refund' },
      { name: 'close (try 1)', error: { message: 'close is down' } },
      { name: 'close', state: 'succeeded' },
    ]);
  });

  test('a later, unrelated error is retried, and the failure before it still stands', async () => {
    const task = await finish(
      `const paid = await act('card', 1).catch(() => act('invoice')); await act('ship', 1); return paid`,
      THRICE,
    );
    expect([task.output, task.marks()]).toEqual(['invoice done', ['card', 'invoice', 'ship', 'ship']]);
  });

  test('an attempt that throws before it has replayed a `catch` does not undo its standing failure', async () => {
    const task = await finish(
      `await act('card', 1).catch(async (error) => { if (ctx.task.attempt === 2) throw error; await act('invoice') });
       await ctx.sleep('nap', 1)`,
      THRICE,
    );
    expect([task.state, task.marks()]).toEqual(['succeeded', ['card', 'invoice']]);
  });

  test('a failure is not retried once a `catch` may have acted on it in an attempt that was cut off', async () => {
    const task = await finish(
      `const { attempt } = ctx.task;
       const hang = (signal) => attempt === 1 && sleep(60000, 0, { signal });
       await Promise.all([
         act('close', 1).catch(async () => {
           if (attempt === 2) await sleep(60000, 0, { ref: false });
           await ctx.step('reverse', ({ signal }) => { mark('reverse'); return hang(signal) });
         }),
         ctx.step('other', async ({ signal }) => { await hang(signal); if (attempt === 2) throw new Error('down') })])`,
      { ...THRICE, timeout: '2s' },
    );
    expect([task.state, task.marks()]).toEqual(['succeeded', ['close', 'reverse', 'reverse']]);
  });

  test('`attempts` counts failures since the last progress', async () => {
    const task = await finish(
      `for (const n of 'abcde') { await act(n, 1); await ctx.sleep('after ' + n, 1) }`,
      THRICE,
    );
    expect([task.state, task.marks().join('')]).toEqual(['succeeded', 'aabbccddee']);
    const stuck = await finish(`await act('a'); await act('b', 9)`, THRICE);
    expect([stuck.state, stuck.marks().join('')]).toEqual(['failed', 'abbb']);
  });

  test('a long backoff parks the task, and every try has the same key', async () => {
    const task = await submit(
      `
      return ctx.step('pay', ({ idempotencyKey }) => { mark(idempotencyKey); if (count(idempotencyKey) < 2) throw new Error('down') },
        { retry: { backoff: '2s' } })`,
      { timeout: '20s' },
    );
    expect(await task.end()).toMatchObject({ state: 'succeeded', attempt: 2 });
    expect((await flows.api.stepsOf(task)).map(({ name }) => name)).toEqual([
      'pay (try 1)',
      'pay (backoff 1)',
      'pay',
    ]);
    expect(task.marks()).toEqual([task.marks()[0], task.marks()[0]]);
  });

  test("a step's own attempts are all that it gets, until a person retries the task", async () => {
    const task = await finish(`await act('pay', 3, { retry: { attempts: 2, backoff: 0 } })`, THRICE);
    expect([task.state, task.marks()]).toEqual(['failed', ['pay', 'pay']]);
    await flows.client.retry(task.id);
    expect([(await task.end()).state, task.marks().length]).toEqual(['succeeded', 4]);
  });

  test('an error that is not retryable ends the tries', async () => {
    const task = await finish(`
      await ctx.step('pay', () => { mark('pay'); throw Object.assign(new Error('declined'), { retryable: false }) },
        { retry: { backoff: 0 } })`);
    expect([task.error.message, task.marks()]).toEqual(['declined', ['pay']]);
  });

  test("a step's timeout aborts its signal, and its next try waits for one that ignores that", async () => {
    const task = await finish(`
      const slow = await ctx.step('slow', ({ signal }) => sleep(60000, 0, { signal }), { timeout: 20 }).catch((error) => error.code);
      await ctx.step('pay', async () => { mark('start'); if (count('start') < 2) await sleep(600); mark('end') },
        { timeout: 300, retry: { backoff: 0 } });
      return slow`);
    expect([task.output, task.marks()]).toEqual(['timeout', ['start', 'end', 'start', 'end']]);
  });

  test("a retry waits for a step that ignores the attempt's timeout, and says so", async () => {
    const task = await submit(
      `await ctx.step('pay', async () => { mark('start'); while (!exists(input.gate)) await sleep(10); mark('end') })`,
      { ...THRICE, timeout: 500 },
    );
    expect((await flows.api.reasonIs(task, 'stopping')).message).toMatch(
      /A step of its last attempt may still be running/,
    );
    await until(async () => (await flows.client.agent('flow')).running === 0);
    task.open();
    expect(await task.end()).toMatchObject({ state: 'succeeded', attempt: 2 });
    expect(task.marks()).toEqual(['start', 'end', 'start', 'end']);
  });

  test('so it does if the handler catches the timeout, and returns', async () => {
    const task = await submit(
      `await ctx.step('pay', async () => { mark('start'); while (!exists(input.gate)) await sleep(10); mark('end') }).catch(() => {})`,
      { ...THRICE, timeout: 500 },
    );
    await flows.api.reasonIs(task, 'stopping');
    task.open();
    await task.end();
    expect(task.marks()).toEqual(['start', 'end', 'start', 'end']);
  });

  test('a manual retry keeps a timeout that the handler went on from after an automatic one', async () => {
    const task = await submit(
      `await ctx.waitFor('paid', { timeout: 1 });
       if (ctx.task.attempt === 2) throw new Error('once');
       await act('release'); await ctx.waitFor('go')`,
      THRICE,
    );
    await until(async () => (await flows.client.get(task.id)).reason?.signal === 'go');
    await flows.client.cancel(task.id);
    await flows.client.retry(task.id);
    await flows.client.signal(task.id, 'go');
    expect([(await task.end()).state, task.marks()]).toEqual(['succeeded', ['release']]);
  });

  test('a manual retry after a cancel waits for a step that ignores it', async () => {
    const task = await submit(
      `await ctx.step('pay', async () => { mark('start'); while (!exists(input.gate)) await sleep(10); mark('end') })`,
    );
    await until(() => task.marks().length > 0);
    await flows.client.cancel(task.id);
    await flows.client.retry(task.id);
    await flows.api.reasonIs(task, 'stopping');
    task.open();
    await task.end();
    expect(task.marks()).toEqual(['start', 'end', 'start', 'end']);
  });

  test.each([
    [`{ retries: 3 }`, /no option "retries"/],
    [`{ retry: 3 }`, /"a" has a wrong option. retry/],
    [`{ timeout: 'soon' }`, /timeout: must be milliseconds/],
    [`{ undo: 'refund' }`, /`undo` must be a function/],
  ])('the options %s fail the task before the step runs', async (options, message) => {
    const task = await finish(`await act('a', 0, ${options}).catch(() => {})`, THRICE);
    expect([task.error, task.marks()]).toMatchObject([
      { code: 'step_conflict', message: expect.stringMatching(message) },
      [],
    ]);
  });
}
