import { until } from '../../support/process.mjs';

/** The most tasks that were between their "+" and "-" at once. */
function peakOf(marks) {
  let now = 0;
  return Math.max(...marks.map((mark) => (now += mark === '+' ? 1 : -1)));
}

export function gates(flows) {
  const waitAll = (tasks) => Promise.all(tasks.map(({ id }) => flows.client.wait(id)));
  const SPAN = `mark('+'); await at(input.gate); await sleep(5); mark('-')`;

  test('a thread runs in order across retries and waits, and names its holder', async () => {
    const code = `
      await ctx.step('begin', () => mark('+' + input.n));
      if (input.n === 0) await ctx.waitFor('go');
      if (input.n === 1 && ctx.task.attempt === 1) throw new Error('again');
      mark('-' + input.n)`;
    const { request, marks } = flows.request(code, { thread: 'ticket', retry: { attempts: 2, backoff: 30 } });
    const tasks = await flows.client.submitBatch(
      [0, 1, 2, 3].map((n) => ({ ...request, priority: n, input: { ...request.input, n } })),
    );
    expect((await flows.api.reasonIs(tasks[3], 'thread')).message).toContain(
      `Task ${tasks[0].id} holds the thread "ticket"`,
    );
    for (const other of [{ tenant: 'other' }, { agent: 'one-slot' }]) {
      expect((await flows.finish('return 1', { thread: 'ticket', ...other })).output).toBe(1);
    }

    await flows.client.cancel(tasks[2].id);
    await flows.client.signal(tasks[0].id, 'go');
    await waitAll(tasks);
    expect(marks().join(' ')).toBe('+0 -0 +1 -1 +3 -3');
  });

  test('a limit holds across agents, and lets higher priority in first', async () => {
    const { request, marks, open } = flows.request(SPAN, { limit: { key: 'github', max: 2 } });
    const tasks = await flows.client.submitBatch(
      Array.from({ length: 8 }, (_, n) => ({ ...request, agent: n % 3 ? 'flow' : 'one-slot' })),
    );
    await until(() => marks().length === 2);
    const urgent = await flows.client.submit({ ...request, priority: 5 });
    expect((await flows.api.reasonIs(urgent, 'limit')).message).toMatch(
      new RegExp(`"github".*(${tasks[0].id}|${tasks[1].id})`),
    );
    open();
    const ended = await waitAll([urgent, ...tasks]);
    expect(peakOf(marks())).toBe(2);
    expect(ended[0].startedAt < ended.at(-1).startedAt).toBe(true);
  });

  test('a task that waits, is delayed or backs off frees its limit', async () => {
    const limit = { key: 'one', max: 1 };
    const waiting = await flows.submit(
      `await ctx.waitFor('go'); return ctx.call('child', child('return 1', { limit: input.limit }))`,
      { limit, input: { limit } },
    );
    const others = [
      await flows.submit('', { limit, delay: '1h' }),
      await flows.submit('throw 1', { limit, retry: { backoff: '1h' } }),
    ];
    await flows.api.reasonIs(others[1], 'backoff');
    await flows.client.signal(waiting.id, 'go');
    expect((await waiting.end()).output).toBe(1);
    for (const { id } of others) await flows.client.cancel(id);
  });

  test('a rate counts starts, so tasks that were held up do not start in a burst', async () => {
    await flows.client.pause('echo');
    const tasks = await flows.client.submitBatch(
      Array(6).fill({ agent: 'echo', limit: { key: 'api', max: 2, per: 300 } }),
    );
    expect((await flows.api.reasonIs(tasks[5], 'limit')).message).toMatch(/allows 2 starts in 300ms/);
    await flows.finish('await sleep(400)');
    await flows.client.resume('echo');
    const starts = (await waitAll(tasks)).map(({ startedAt }) => Date.parse(startedAt)).sort();
    expect(Math.min(...starts.slice(2).map((start, index) => start - starts[index]))).toBeGreaterThanOrEqual(
      300,
    );
  });

  test("a map's concurrency is a gate too", async () => {
    const task = await flows.submit(
      `await ctx.map('all', Array(9).fill(child(${JSON.stringify(SPAN)})), { concurrency: 3 })`,
    );
    await until(() => task.marks().length === 3);
    expect((await flows.api.reasonIs(task, 'children')).message).toContain('9 children in "all"');
    expect((await flows.api.childrenOf(task)).at(-1).reason.message).toMatch(/map "all" runs 3 at a time/);
    task.open();
    expect([(await task.end()).state, peakOf(task.marks())]).toEqual(['succeeded', 3]);
  });

  test("a child that waits for its map's place does not sit on its thread", async () => {
    const first = `return ctx.call('inner', child('return 1', { thread: 'scarce' }))`;
    const task = await flows.finish(
      `return ctx.map('all', [child(${JSON.stringify(first)}), child('return 2', { thread: 'scarce' })], { concurrency: 1 })`,
    );
    expect(task.output).toMatchObject([{ output: 1 }, { output: 2 }]);
  });

  test("G9: one tenant's flood does not hold up another's task", async () => {
    const blocker = await flows.submit('await at(input.gate)', { agent: 'one-slot', tenant: 'flood' });
    const { request, marks } = flows.request('mark(ctx.task.tenant); await sleep(20)', { agent: 'one-slot' });
    await flows.client.submitBatch(Array(300).fill({ ...request, tenant: 'flood', priority: 10 }));
    const modest = await flows.client.submit({ ...request, tenant: 'modest' });
    await until(async () => {
      const { body } = await flows.api.http('GET', '/queues/api/queues?activeQueue=one-slot&status=waiting');
      return body.queues
        .find(({ name }) => name === 'one-slot')
        .jobs.some(({ id }) => id.startsWith(modest.id));
    });
    blocker.open();
    await flows.client.wait(modest.id, { tenant: 'modest' });
    expect(marks().indexOf('modest')).toBeLessThanOrEqual(1);
    await flows.client.cancelAll({ tenant: 'flood' });
  });
}
