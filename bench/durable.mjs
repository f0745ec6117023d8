// Workloads that only God Mode runs. Each is run once, on a system of its own.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../test/support/process.mjs';
import { percentile, timed } from './figures.mjs';

const SLEEPERS = 100_000;
const FLOOD = { tasks: 10_000, taskMs: 200, probes: 10 };
const IDLE_MS = 20_000;

async function submitMany(client, count, request) {
  for (let left = count; left > 0; left -= 1000)
    await client.submitBatch(Array(Math.min(left, 1000)).fill(request));
}

export const DURABLE_WORKLOADS = {
  async map({ system: { client } }) {
    const timeMap = (count) =>
      timed(async () => {
        // A second attempt, and no third: the parent resumed once.
        assert.deepEqual(await client.run({ agent: 'fan-out', input: { count } }), {
          succeeded: count,
          attempt: 2,
        });
      });
    await timeMap(1000);
    const [small, large] = [[], []];
    for (let round = 0; round < 3; round++) {
      small.push(await timeMap(1000));
      large.push(await timeMap(10_000));
    }
    return { smallMapMs: percentile(small, 50), largeMapMs: percentile(large, 50) };
  },

  async cancel({ system: { client, count } }) {
    const timeCancel = async () => {
      const { id } = await client.submit({ agent: 'fan-out', input: { count: 10_000, delay: '1h' } });
      await until(async () => (await client.get(id)).state === 'waiting');
      const ms = await timed(() => client.cancel(id));
      assert.equal(await count('leaf', 'queued'), 0);
      // Their jobs are removed after the answer, which must not slow the next round.
      await sleep(3000);
      return ms;
    };
    return { cancelMs: percentile([await timeCancel(), await timeCancel(), await timeCancel()], 50) };
  },

  async sleeping({ system: { client, count, usage } }) {
    const idle = async () => {
      await sleep(IDLE_MS);
      const before = await usage();
      await sleep(IDLE_MS);
      const after = await usage();
      // By process, since idle connections close meanwhile and take their totals with them.
      const spent = [...after.cpuMsByPid].map(([pid, ms]) => ms - (before.cpuMsByPid.get(pid) ?? 0));
      return {
        cpuPercent: (spent.reduce((sum, ms) => sum + ms) / IDLE_MS) * 100,
        megabytes: after.bytes / 1e6,
      };
    };
    // A heap grows with the work that it has seen, so the first figure is taken after as many plain tasks.
    await submitMany(client, SLEEPERS, { agent: 'leaf' });
    while ((await count('leaf', 'succeeded')) < SLEEPERS) await sleep(2000);
    const awake = await idle();
    await submitMany(client, SLEEPERS, { agent: 'sleeper' });
    while ((await count('sleeper', 'waiting')) < SLEEPERS) await sleep(2000);
    return { awake, asleep: await idle() };
  },

  async fairness({ system: { client } }) {
    await submitMany(client, FLOOD.tasks, { agent: 'busy', tenant: 'flood', input: { ms: FLOOD.taskMs } });
    const waits = [];
    while (waits.length < FLOOD.probes) {
      const { id } = await client.submit({ agent: 'busy', input: { ms: 0 } });
      const { createdAt, startedAt } = await client.wait(id);
      waits.push(Date.parse(startedAt) - Date.parse(createdAt));
    }
    return { fairWaitMs: Math.max(...waits) };
  },
};
