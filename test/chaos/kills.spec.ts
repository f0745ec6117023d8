import { readFileSync } from 'node:fs';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith, SET_UPS } from '../support/suites.js';

const TASKS = 1000;
const FINAL = ['succeeded', 'failed', 'cancelled'];

for (const { name, servers } of SET_UPS.slice(1)) {
  describeWith(servers, `G1 on ${name}`, () => {
    let stack;
    afterEach(() => stack.stop());

    test('every acknowledged task succeeds once, though a worker and a supervisor are killed and the queue is wiped', async () => {
      stack = await Stack.create(servers, { GODMODE_LEASE: '3s' });
      const replicas = await Promise.all([stack.supervisor(), stack.supervisor()]);
      const api = await stack.balancer(replicas);
      const [doomed] = await Promise.all([stack.worker(replicas[1]), stack.worker(api)]);
      await api.online('puppet', 2);

      const ledger = stack.gate().path;
      const count = async (state) =>
        (await stack.postgres.query('SELECT FROM godmode.tasks WHERE state = $1', [state])).length;
      // The first hundred are short. The rest wait at a gate, so the faults surely fall among running and queued tasks.
      const gate = stack.gate();
      const request = (index) => ({
        agent: 'puppet',
        input: { ledger, lines: 2, sleep: 20, gate: index < 100 ? undefined : gate.path },
        retry: { attempts: 1 },
      });
      const ids = [];
      let next = 0;
      const submit = (upTo) =>
        Promise.all(
          Array.from({ length: 8 }, async () => {
            while (next < upTo) ids.push((await api.client.submit(request(next++))).id);
          }),
        );

      await submit(500);
      await until(async () => (await count('running')) === 40 && (await count('succeeded')) >= 90);
      await doomed.stop('SIGKILL');
      const submitting = submit(TASKS);
      gate.open();
      await until(() => ids.length >= 600);
      await replicas[0].process.stop('SIGKILL');
      await (stack.redis ? stack.redis.command('FLUSHALL') : stack.postgres.query('DELETE FROM bullmq.job'));
      expect(await count('queued')).toBeGreaterThan(0);
      await submitting;
      await until(async () => (await count('succeeded')) + (await count('failed')) >= TASKS, 90_000);

      const { items, next: more } = await api.client.list({ limit: TASKS });
      expect([more, items.map(({ id }) => id).sort()]).toEqual([null, ids.sort()]);
      expect(items.filter(({ state }) => state !== 'succeeded')).toEqual([]);
      expect(items.filter(({ attempt }) => attempt > 1).length).toBeGreaterThanOrEqual(20);
      expect((await api.http('GET', '/metrics')).text).toMatch(
        /^godmode_tasks_redelivered_total\{agent="puppet"\} [1-9]/m,
      );

      // No attempt ran twice, and each result is that of its task's last attempt.
      const runs = readFileSync(ledger, 'utf8')
        .trim()
        .split('\n')
        .filter((line) => !line.endsWith('aborted'));
      expect(new Set(runs).size).toBe(runs.length);
      expect(runs).toEqual(expect.arrayContaining(items.map(({ id, attempt }) => `${id} ${attempt}`)));
      for (const task of items) {
        const events = await api.eventsOf(task, { follow: false });
        expect(task.output.attempt).toBe(task.attempt);
        expect(events.map(({ id }) => Number(id))).toEqual(events.map((_, index) => index + 1));
        expect(events.filter(({ type }) => FINAL.includes(type))).toEqual([events.at(-1)]);
        const lines = events.filter(
          ({ attempt, data }) => attempt === task.attempt && data.message?.startsWith('line'),
        );
        expect(lines.map(({ data }) => data.message)).toEqual(['line 0', 'line 1']);
      }
    }, 180_000);
  });
}
