import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'godmode/client';
import { createWorker } from 'godmode/sdk';
import pg from 'pg';
import { KEY } from '../../support/stack.js';
import { until } from '../../support/process.mjs';

export function chains(flows, servers) {
  /** Runs `code` in each link, with `n` counting from 0. `next()` continues. */
  const linked = (code) =>
    `const n = input.n ?? 0; const next = () => ctx.continueWith({ ...input, n: n + 1 }); ${code}`;
  const lastOf = async (task) =>
    flows.client.get((await flows.client.get(task.id)).chain?.lastTaskId ?? task.id);
  const parkedAt = (task, n) =>
    until(async () => {
      const last = await lastOf(task);
      return last.state === 'waiting' && (last.input.n ?? 0) === n && last;
    }, `link ${n} to park`);

  test('a monitor goes on past the limits on depth and tasks, with a new record and new keys in each link', async () => {
    const { request, marks } = flows.request(
      linked(`await ctx.step('check', ({ idempotencyKey }) => mark(idempotencyKey));
              await ctx.call('probe', { agent: 'echo', input: n });
              return n < 39 ? next() : [n, ctx.task.labels, ctx.task.subject]`),
      { budget: { depth: 1, tasks: 2 }, labels: { team: 'ops' }, subject: 'site-1' },
    );
    expect(await flows.client.run(request)).toEqual([39, { team: 'ops' }, 'site-1']);
    expect([marks().length, new Set(marks()).size]).toEqual([40, 40]);
  });

  test('a link names its successor and its chain, and waiting for any link gives the last', async () => {
    const task = await flows.submit(linked(`return n < 2 ? next() : 'done'`));
    const last = await task.end();
    const first = await flows.client.get(task.id);
    const second = await flows.client.get(first.continuedAs);
    const chain = { firstTaskId: task.id, lastTaskId: last.id };
    expect([first, second, last]).toMatchObject([
      { state: 'succeeded', output: null, chain },
      { state: 'succeeded', continuedAs: last.id, chain, parentId: null, input: { n: 1 } },
      { state: 'succeeded', output: 'done', continuedAs: null, chain },
    ]);
    expect((await flows.client.wait(second.id)).id).toBe(last.id);
    expect((await flows.api.eventsOf(task)).at(-1).data).toEqual({ output: null, continuedAs: second.id });

    await flows.client.delete(last.id);
    await expect(flows.client.wait(task.id)).rejects.toThrow("its chain's last link has been deleted");
  });

  test("a detached monitor counts its tasks afresh, under its starter's limit", async () => {
    const monitor = linked(
      `const probes = (count) => ctx.map('probes' + count, Array(count).fill({ agent: 'echo' }));
       await probes(1);
       return n < 5 ? next() : probes(2).catch((error) => error.message)`,
    );
    const { output: id } = await flows.finish(`return ctx.detach('monitor', child(input.monitor))`, {
      input: { monitor },
      budget: { tasks: 3 },
    });
    expect(await flows.client.wait(id)).toMatchObject({
      input: { n: 5 },
      output: expect.stringContaining('budget.tasks allows 3'),
    });
  });

  test('a chain keeps its thread to its end', async () => {
    const thread = { thread: 'chain', limit: { key: 'chain', max: 1 } };
    const task = await flows.submit(
      linked(`await at(input.gate); mark(n); return n < 3 ? next() : null`),
      thread,
    );
    const queued = await flows.submit(`mark('other')`, { ...thread, input: { ledger: task.input.ledger } });
    task.open();
    await queued.end();
    expect(task.marks()).toEqual(['0', '1', '2', '3', 'other']);
  });

  test('signals follow the chain: those that a link did not read, and those sent to an earlier link', async () => {
    const task = await flows.submit(
      linked(`mark(n + ':' + (await ctx.waitFor('poke')).value);
              return n < 2 ? next() : (await ctx.waitFor('early')).value`),
    );
    await flows.client.signal(task.id, 'early', 'kept');
    await flows.client.signal(task.id, 'never');
    for (const n of [0, 1, 2]) {
      await parkedAt(task, n);
      await flows.client.signal(task.id, 'poke', 'abc'[n]);
    }
    expect(await task.end()).toMatchObject({ output: 'kept', unreadSignals: ['never'] });
    expect([...new Set(task.marks())]).toEqual(['0:a', '1:b', '2:c']);
    expect((await flows.client.get(task.id)).unreadSignals).toBeUndefined();
    await expect(flows.client.signal(task.id, 'late')).rejects.toMatchObject({ status: 409 });
  });

  test("a signal that comes after a link's wait has timed out is kept for the next link", async () => {
    const task = await flows.submit(
      linked(`const { value, timedOut } = await ctx.waitFor('stop', { timeout: 1 });
              if (n === 1) await ctx.step('check', () => { mark('checking'); return at(input.gate) });
              return timedOut ? next() : [n, value]`),
    );
    await until(() => task.marks().length > 0, 'the check');
    await flows.client.signal(task.id, 'stop', 'now');
    task.open();
    expect((await task.end()).output).toEqual([2, 'now']);
  });

  test("a signal that comes after a link's wait has lost a race is kept for the next link", async () => {
    const task = await flows.submit(
      linked(`const stop = await Promise.race([ctx.waitFor('stop'), ctx.sleep('rest', n < 2 ? 1 : '1h')]);
              if (n === 1) await ctx.step('check', () => { mark('checking'); return at(input.gate) });
              return stop ? [n, stop.value] : next()`),
    );
    await until(() => task.marks().length > 0, 'the check');
    await flows.client.signal(task.id, 'stop', 'now');
    task.open();
    const ended = await task.end();
    expect(ended.output).toEqual([2, 'now']);
    expect(ended).not.toHaveProperty('unreadSignals');
  });

  test('cancel stops a chain that never rests, by any id or by a filter, and retry reopens its last link', async () => {
    const code = linked(`mark(n); return exists(input.gate) ? 'done' : next()`);
    const [one, other] = await Promise.all([
      flows.submit(code),
      flows.submit(code, { labels: { run: 'loop' } }),
    ]);
    await until(() => one.marks().length > 3 && other.marks().length > 3, 'some links');
    const cancelled = await flows.client.cancel(one.id);
    expect(await flows.client.cancelAll({ labels: { run: 'loop' } })).toBe(1);
    expect([cancelled, await one.end(), await other.end()]).toMatchObject([
      { state: 'cancelled', chain: { firstTaskId: one.id } },
      { state: 'cancelled', id: cancelled.id },
      { state: 'cancelled' },
    ]);

    one.open();
    expect((await flows.client.retry(one.id)).id).toBe(cancelled.id);
    expect(await one.end()).toMatchObject({ id: cancelled.id, output: 'done' });
    await flows.client.delete(other.id);
    await expect(flows.client.retry(other.id)).rejects.toThrow(
      'The first link of its chain has been deleted',
    );
  });

  if (servers.includes('postgres')) {
    test('a slow cancel by filter stops a chain that continues meanwhile', async () => {
      const labels = { run: 'slow' };
      const delayed = await flows.client.submitBatch(Array(500).fill({ agent: 'echo', delay: '1h', labels }));
      const task = await flows.submit(linked(`await ctx.waitFor('poke'); return next()`), { labels });
      const blocker = new pg.Client(flows.stack.postgres.url);
      await blocker.connect();
      await blocker.query(`BEGIN; SELECT FROM godmode.trees WHERE root_id = '${delayed[0].id}' FOR UPDATE`);
      const count = flows.client.cancelAll({ labels });
      await until(async () => (await blocker.query('SELECT FROM pg_locks WHERE NOT granted')).rowCount > 0);
      // Past the second that a filter allows for other replicas' clocks.
      await sleep(1100);
      await flows.client.signal(task.id, 'poke');
      await parkedAt(task, 1);
      await blocker.end();
      expect([await count, (await lastOf(task)).state]).toEqual([501, 'cancelled']);
    });
  }

  test('a successor runs on the newest version, whose schema checks its input; only the last output is checked', async () => {
    const start = (version, rest) =>
      createWorker({
        url: flows.api.url,
        key: KEY,
        agents: [{ name: 'versioned-monitor', version, output: { type: 'string' }, ...rest }],
      });
    const old = await start(1, {
      run: async (_, ctx) => ctx.continueWith((await ctx.waitFor('next')).value),
    });
    const tasks = [];
    for (let count = 0; count < 2; count++) {
      tasks.push(await flows.client.submit({ agent: 'versioned-monitor' }));
      await flows.api.reasonIs(tasks.at(-1), 'signal');
    }
    const newer = await start(2, { input: { type: 'integer' }, run: (n) => `v2 got ${n}` });
    try {
      await flows.client.signal(tasks[0].id, 'next', 7);
      await flows.client.signal(tasks[1].id, 'next', 'seven');
      expect(await Promise.all(tasks.map(({ id }) => flows.client.wait(id)))).toMatchObject([
        { version: 2, output: 'v2 got 7' },
        {
          id: tasks[1].id,
          error: { code: 'invalid_input', message: expect.stringContaining('continueWith') },
        },
      ]);
    } finally {
      await Promise.all([old.stop(), newer.stop()]);
    }
  });

  test('the deadline is for the whole chain', async () => {
    const task = await flows.finish(linked(`await ctx.sleep('rest', 20); return next()`), { deadline: '1s' });
    expect(task.error.code).toBe('deadline');
  });

  test('only the link that fails is undone', async () => {
    const task = await flows.finish(
      linked(`await ctx.step('hold', () => n, { undo: (held) => mark('release ' + held) });
              if (n < 2) return next();
              throw new Error('no')`),
    );
    const { undo } = await flows.client.get(task.id);
    await flows.client.wait(undo.taskId);
    expect(task.marks()).toEqual(['release 2']);
  });

  test('a key that is bound to a link reaches the later links and their children, and no earlier one', async () => {
    const task = await flows.submit(
      linked(`return n < 2 ? next() : ctx.call('ask', { agent: 'echo', input: n })`),
    );
    const last = await task.end();
    const { continuedAs: id } = await flows.client.get(task.id);
    const { key } = await flows.client.keys.create({ name: 'link', scopes: ['read'], task: id });
    const bound = createClient({ url: flows.api.url, key });
    const [child] = await flows.api.childrenOf(last);
    expect([(await bound.wait(id)).output, (await bound.get(child.id)).output]).toEqual([2, 2]);
    await expect(bound.get(task.id)).rejects.toMatchObject({ status: 404 });
  });

  test.each([
    ['is not returned', `ctx.continueWith(input); return 1`, 'without returning it'],
    ['is only awaited', `await ctx.continueWith(input); await ctx.sleep('on', '1h')`, 'without returning it'],
    ['is called twice', `ctx.continueWith(input); return ctx.continueWith(input)`, 'without returning it'],
    ['is inside a step', `return ctx.step('go', () => ctx.continueWith(input))`, 'inside the step "go"'],
    ['is in a child', `return ctx.call('down', child('return ctx.continueWith(input)'))`, 'Only a root'],
    ['has an input that JSON would empty', `return ctx.continueWith({ seen: new Set([1]) })`, 'seen'],
  ])('a continueWith that %s fails the task', async (_, code, message) => {
    expect(await flows.finish(code, { retry: { attempts: 3 } })).toMatchObject({
      state: 'failed',
      continuedAs: null,
      error: { message: expect.stringContaining(message) },
    });
  });
}
