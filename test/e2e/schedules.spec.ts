import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

describeWith(['postgres', 'redis'], 'schedules, on two replicas', () => {
  let stack, replicas, api;
  const startReplicas = async () => {
    replicas = await Promise.all([0, 1].map((index) => stack.supervisor({ port: replicas?.[index].port })));
    [api] = replicas;
  };

  beforeAll(async () => {
    stack = await Stack.create(['postgres', 'redis']);
    await startReplicas();
    await stack.worker(api);
  });
  afterAll(() => stack.stop());

  const tasksOf = async (schedule) =>
    (await api.client.list({ labels: { schedule }, limit: 1000 })).items.reverse();
  const ticksOf = async (name) =>
    (await tasksOf(name)).map(({ labels }) => Date.parse(labels.scheduledAt)).sort();
  const gapsIn = (ticks) => ticks.slice(1).map((tick, index) => tick - ticks[index]);
  const echo = { agent: 'echo' };

  test('it is put, read, listed and deleted, and putting the same again keeps its ticks', async () => {
    const body = { cron: '0 9 * * mon-fri', timezone: 'Asia/Kolkata', task: { ...echo, input: 'a\0' } };
    const schedule = await api.client.putSchedule('daily', body);
    expect(schedule.next).toEqual(Array(5).fill(expect.stringMatching(/T03:30:00.000Z$/)));
    expect(await api.client.schedule('daily')).toMatchObject({ ...body, overlap: 'allow', catchUp: 'one' });
    const hourly = await api.client.putSchedule('hourly', { every: '1h', task: echo });
    expect(
      (await api.client.putSchedule('hourly', { every: '1h', task: { ...echo, input: 1 } })).next,
    ).toEqual(hourly.next);
    expect((await api.client.schedules({ tenant: 'other' })).items).toEqual([]);

    await api.client.deleteSchedule('hourly');
    expect((await api.client.schedules()).items).toEqual([schedule]);
    await expect(api.client.deleteSchedule('hourly')).rejects.toMatchObject({ status: 404 });
  });

  test.each([
    [{ cron: '61 * * * *' }, /^cron: .*61/],
    [{ cron: '0 9' }, /^cron: must have five fields/],
    [{ cron: '0 0 30 2 *' }, /^cron: /],
    [{ cron: '0 9 * * *', timezone: 'Berlin' }, /^timezone: "Berlin" is not a time zone/],
    [{ cron: '* * * * *', every: '1m' }, /either "cron" or "every"/],
    [{ every: 10 }, /^every: must be at least 1s/],
    [{ every: '1m', task: { agent: 'ecko' } }, /^task.agent: .*"echo"/],
  ])('%j is refused, and stores nothing', async (fields, message) => {
    await expect(api.client.putSchedule('bad', { task: echo, ...fields })).rejects.toThrow(message);
    await expect(api.client.schedule('bad')).rejects.toMatchObject({ status: 404 });
  });

  test('overlap skips, queues or allows a tick while the last task runs', async () => {
    const gate = stack.gate();
    const task = { agent: 'puppet', input: { gate: gate.path } };
    const names = ['skip', 'queue', 'allow'];
    for (const overlap of names) await api.client.putSchedule(overlap, { every: '1s', overlap, task });
    await until(async () => (await tasksOf('allow'))[2].state === 'running');
    const states = await Promise.all(
      names.map(async (name) =>
        (await tasksOf(name)).slice(0, 2).map(({ state, reason }) => reason?.code ?? state),
      ),
    );
    expect(states).toEqual([['running'], ['running', 'thread'], ['running', 'running']]);

    gate.open();
    await until(
      async () => (await tasksOf('skip')).length > 1 && (await tasksOf('queue'))[2].state === 'succeeded',
    );
    for (const name of names) await api.client.deleteSchedule(name);
  });

  test('with overlap skip, a task has not ended while its successor runs', async () => {
    const code = `return input.isLast ? ctx.waitFor('never') : ctx.continueWith({ ...input, isLast: true })`;
    await api.client.putSchedule('chain', {
      every: '1s',
      overlap: 'skip',
      task: { agent: 'flow', input: { code } },
    });
    const [first] = await until(async () => {
      const tasks = await tasksOf('chain');
      return tasks[1]?.state === 'waiting' && tasks;
    });
    const nextTick = async () => (await api.client.schedule('chain')).next[0];
    const due = await nextTick();
    await until(async () => (await nextTick()) > new Date(Date.parse(due) + 1000).toISOString());
    expect(await tasksOf('chain')).toHaveLength(2);
    await api.client.deleteSchedule('chain');
    await api.client.cancel(first.id);
  });

  test('with overlap skip, all the ticks of an outage make one task, however soon it ends', async () => {
    const names = ['a', 'b', 'c', 'd'];
    for (const name of names)
      await api.client.putSchedule(name, { every: '1h', overlap: 'skip', catchUp: 'all', task: echo });
    // What both replicas find after an outage: several pages of ticks, so the first task ends before the last is judged.
    await stack.postgres.query(
      `UPDATE godmode.schedules SET next_at = next_at - interval '500 hours' WHERE name = ANY ($1)`,
      [names],
    );
    for (const name of names) {
      await until(async () => Date.parse((await api.client.schedule(name)).next[0]) > Date.now());
      const { lastTaskId } = await api.client.schedule(name);
      expect((await tasksOf(name)).map(({ id }) => id)).toEqual([lastTaskId]);
      await api.client.deleteSchedule(name);
    }
  });

  test('each tick makes one task through a wiped Redis and a restart, and catchUp decides on the missed ones', async () => {
    const names = ['all', 'one', 'none'];
    for (const catchUp of names)
      await api.client.putSchedule(catchUp, { cron: '* * * * * *', catchUp, task: echo });
    let edits = 0;
    await until(async () => {
      await api.client.putSchedule('all', {
        cron: '* * * * * *',
        catchUp: 'all',
        task: { ...echo, input: edits++ },
      });
      return (await tasksOf('none')).length >= 3;
    });
    await stack.redis.command('FLUSHALL');
    await Promise.all(replicas.map(({ process }) => process.stop('SIGKILL')));
    const downAt = Date.now();
    await until(() => Date.now() > downAt + 3000);
    await startReplicas();
    const upAt = Date.now();
    await until(async () => (await Promise.all(names.map(ticksOf))).every((ticks) => ticks.at(-1) > upAt));
    for (const name of names) await api.client.deleteSchedule(name);

    const [all, one, none] = await Promise.all(names.map(ticksOf));
    expect(new Set(gapsIn(all))).toEqual(new Set([1000]));
    for (const ticks of [one, none]) {
      expect(Math.min(...gapsIn(ticks))).toBe(1000);
      expect(Math.max(...gapsIn(ticks))).toBeGreaterThanOrEqual(2000);
    }
    for (const { id } of await tasksOf('all')) expect((await api.client.wait(id)).state).toBe('succeeded');
  });
});
