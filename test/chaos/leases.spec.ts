import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const LEASE_MS = 2000;

describeWith(['postgres', 'redis'], 'leases and fencing', () => {
  let stack, first, second, balancer, worker;

  beforeAll(async () => {
    stack = await Stack.create(['postgres', 'redis'], { GODMODE_LEASE: LEASE_MS });
    [first, second] = await Promise.all([stack.supervisor(), stack.supervisor()]);
    balancer = await stack.balancer([first, second]);
  });
  beforeEach(async () => {
    balancer.targets = [first, second];
    worker = await stack.worker(balancer);
    await second.online('puppet');
  });
  afterEach(() => worker.stop());
  afterAll(() => stack.stop());

  const outcomesOf = async (task) => (await second.attemptsOf(task)).map(({ outcome }) => outcome);

  async function holding(input = {}) {
    const gate = stack.gate();
    const task = await second.client.submit({
      agent: 'puppet',
      input: { gate: gate.path, ...input },
      retry: { attempts: 1 },
    });
    await second.logged(task, 'waiting');
    return { task, gate };
  }

  test('G3: a handler that blocks for three leases and then returns runs exactly once', async () => {
    const ledger = stack.gate().path;
    const task = await second.finish({ agent: 'puppet', input: { block: 3 * LEASE_MS, ledger } });
    expect(task).toMatchObject({ state: 'succeeded', attempt: 1 });
    expect(readFileSync(ledger, 'utf8')).toBe(`${task.id} 1\n`);
  });

  test("G3: a dead worker's task runs elsewhere after its lease, within 2 s, and spends no retry", async () => {
    const { task, gate } = await holding();
    const dead = worker;
    worker = await stack.worker(second);
    await dead.stop('SIGKILL');
    gate.open();
    expect((await second.client.wait(task.id)).output).toMatchObject({ attempt: 2, worker: worker.pid });

    const [lost, rerun] = await second.attemptsOf(task);
    expect(lost).toMatchObject({ outcome: 'lost', error: { code: 'worker_lost' } });
    const { status, seenAt } = (await second.client.workers()).items.find(({ pid }) => pid === dead.pid);
    const silence = Date.parse(rerun.startedAt) - Date.parse(seenAt);
    expect([status, silence >= LEASE_MS, silence <= LEASE_MS + 2000]).toEqual(['lost', true, true]);
  });

  test('G2: a frozen worker that wakes after its task has moved on writes nothing, and serves again', async () => {
    const { task, gate } = await holding({ lines: 1 });
    const frozen = worker;
    worker = await stack.worker(second);
    frozen.signal('SIGSTOP');
    await second.logged(task, 'waiting', 2);
    // Its host finishes the first attempt, and the report waits in the frozen worker.
    worker.signal('SIGSTOP');
    gate.open();
    frozen.signal('SIGCONT');
    await until(
      async () =>
        (await second.client.workers()).items.find(({ pid }) => pid === frozen.pid).status === 'online',
    );
    worker.signal('SIGCONT');

    const ended = await second.client.wait(task.id);
    expect(ended.output.attempt).toBe(ended.attempt);
    const ofFirst = (await second.eventsOf(task)).filter(({ attempt }) => attempt === 1);
    expect(ofFirst.map(({ type }) => type)).toEqual(['started', 'log', 'retrying']);
    await worker.stop();
    worker = frozen;
    expect((await second.client.run({ agent: 'puppet' })).worker).toBe(frozen.pid);
  });

  test('G2: the store refuses the reports of an attempt that was superseded behind its session', async () => {
    const { task, gate } = await holding({ lines: 1 });
    // The tree's lock holds the reports back until the task has moved on, as a slow network might.
    const superseding = stack.postgres.query(`
      DO $$ BEGIN
        PERFORM FROM godmode.trees WHERE root_id = '${task.id}' FOR UPDATE;
        UPDATE godmode.tasks SET attempt = 2 WHERE id = '${task.id}';
        INSERT INTO godmode.attempts (task_id, attempt, delivery, worker_id, worker_name, mode, version, routing, code)
        SELECT task_id, 2, delivery, worker_id, worker_name, mode, version, routing, code
        FROM godmode.attempts WHERE task_id = '${task.id}';
        WHILE NOT EXISTS (SELECT FROM pg_locks WHERE NOT granted) LOOP PERFORM pg_sleep(0.01); END LOOP;
      END $$`);
    await until(
      async () =>
        (await stack.postgres.query("SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep'")).length,
    );
    gate.open();
    await superseding;

    expect((await second.client.wait(task.id)).output.attempt).toBe(3);
    const ofFirst = (await second.eventsOf(task)).filter(({ attempt }) => attempt === 1);
    expect(ofFirst.map(({ type }) => type)).toEqual(['started', 'log']);
  });

  test('G8: reports whose acknowledgement was lost are sent again, to another replica, and stored once', async () => {
    const { task, gate } = await holding({ lines: 40, pace: 25 });
    balancer.deaf = true;
    gate.open();
    await second.logged(task, 'line 5');
    balancer.targets = [second];
    balancer.deaf = false;
    balancer.cut();

    const lines = (await second.eventsOf(task)).flatMap(
      ({ data }) => data.message?.match(/^line (\d+)/)?.[1] ?? [],
    );
    expect(lines.map(Number)).toEqual([...Array(40).keys()]);
    expect(await outcomesOf(task)).toEqual(['succeeded']);
  });

  test('G1: an attempt whose assignment never reached the worker is released', async () => {
    const task = await second.client.submit({ agent: 'echo', delay: 300, retry: { attempts: 1 } });
    balancer.deaf = true;
    await until(async () => (await second.client.get(task.id)).attempt > 0);
    balancer.deaf = false;
    balancer.cut();
    expect((await second.client.wait(task.id)).state).toBe('succeeded');
    expect(await outcomesOf(task)).toEqual(['released', 'succeeded']);
  });

  test('G3: a worker leaves a frozen replica in time to keep its attempts', async () => {
    const { task, gate } = await holding();
    balancer.targets = [second];
    first.process.signal('SIGSTOP');
    await sleep(2 * LEASE_MS);
    first.process.signal('SIGCONT');
    await until(() => first.client.get(task.id));
    gate.open();
    await second.client.wait(task.id);
    expect(await outcomesOf(task)).toEqual(['succeeded']);
  });

  test('G3: an outage of Postgres for longer than a lease kills nothing', async () => {
    const { task, gate } = await holding();
    await stack.postgres.stop();
    await sleep(2 * LEASE_MS);
    // The worker is slower to come back than the replicas are, but within a lease of them.
    worker.signal('SIGSTOP');
    await stack.postgres.start();
    await sleep(LEASE_MS / 4);
    worker.signal('SIGCONT');
    gate.open();
    await second.client.wait(task.id);
    expect(await outcomesOf(task)).toEqual(['succeeded']);
  });

  test('G5, G8: with Redis down, and so no hints, cancel and events still cross replicas', async () => {
    const ledger = stack.gate().path;
    const { task } = await holding({ ledger });
    const followed = first.eventsOf(task);
    const waited = first.client.wait(task.id);
    await stack.redis.stop();
    await second.client.cancel(task.id);
    await until(() => readFileSync(ledger, 'utf8').includes('aborted'));
    expect([(await followed).at(-1).type, (await waited).state]).toEqual(['cancelled', 'cancelled']);
    await stack.redis.start();
  });

  test("G8: the client's stream carries on through another replica when its own is killed", async () => {
    const { task, gate } = await holding({ lines: 100, pace: 10 });
    const ids = [];
    for await (const { id } of balancer.client.events(task.id)) {
      ids.push(Number(id));
      if (id === '3') gate.open();
      if (id === '20') await first.process.stop('SIGKILL');
    }
    expect(ids).toEqual(Array.from({ length: 104 }, (_, index) => index + 1));
  });
});
