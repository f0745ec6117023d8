import { setTimeout as sleep } from 'node:timers/promises';
import { Redis } from 'ioredis';
import { RedisServer } from '../../../../../test/support/servers.mjs';
import { describeWith } from '../../../../../test/support/suites.js';
import { AgentQueue } from './agent-queue.js';
import { BulkJobs } from './bulk-jobs.js';
import { KEPT_JOBS } from './jobs.js';
import { RedisBroker } from './redis-broker.js';

/** Moves jobs by BullMQ's own calls alone. */
class PlainBroker extends RedisBroker {
  bulkJobsOf(queue, worker) {
    return new BulkJobs(queue, worker);
  }
}

// What only listeners and blocking Workers read, the count that makes up ids, and what a timer writes.
const UNUSED = /^(events|marker|id|meta|stalled|stalled-check)$/;

let server, redis;
const opened = [];

const job = (number, more = {}) => ({
  taskId: `task-${String(number).padStart(4, '0')}`,
  rootId: 'root',
  jobNumber: 1,
  priority: 0,
  resumed: false,
  delayMs: 0,
  ...more,
});
const jobs = (count) => Array.from({ length: count }, (_, number) => job(number));
const addAll = (queue, all) => Promise.all(all.map((each) => queue.add(each)));

async function valueOf(key) {
  const type = await redis.type(key);
  if (type === 'list') return redis.lrange(key, 0, -1);
  if (type === 'string') return { text: await redis.get(key), expires: (await redis.pttl(key)) > 0 };
  // The scores of finished and delayed jobs are times.
  if (type === 'zset')
    return redis.zrange(key, 0, -1, ...(key.endsWith('prioritized') ? ['WITHSCORES'] : []));
  const { opts, timestamp, processedOn, finishedOn, ...fields } = await redis.hgetall(key);
  const times = [timestamp, processedOn, finishedOn].map((time) => /^\d{13}$/.test(time));
  return { ...fields, opts: JSON.parse(opts), times };
}

/** What `scenario` gives, and all that it leaves in Redis. */
async function outcomeOf(Broker, installation, scenario) {
  const broker = new Broker(server.url, installation);
  await broker.connect();
  const queue = new AgentQueue('agent', 0, '', broker);
  opened.push(broker, queue);
  const result = await scenario(queue);

  const prefix = queue.queue.toKey('');
  const keys = {};
  for (const key of await redis.keys(`${prefix}*`)) {
    const name = key.slice(prefix.length);
    if (!UNUSED.test(name)) keys[name] = await valueOf(key);
  }
  return { result, keys };
}

async function expectSameOutcome(scenario) {
  const ours = await outcomeOf(RedisBroker, 'ours', scenario);
  expect(ours).toEqual(await outcomeOf(PlainBroker, 'plain', scenario));
  return ours;
}

const numbersOf = (refs) => refs.map(({ taskId }) => Number(taskId.slice(-4)));

describeWith(['redis'], 'a bulk script leaves in Redis what BullMQ would', () => {
  beforeAll(async () => {
    server = await RedisServer.create();
    redis = new Redis(server.url);
  });

  afterEach(async () => {
    for (const each of opened.splice(0).reverse()) await each.close();
    await redis.flushall();
  });

  afterAll(async () => {
    redis.disconnect();
    await server.remove();
  });

  test('when jobs are added, taken and completed', async () => {
    const { keys } = await expectSameOutcome(async (queue) => {
      await addAll(queue, jobs(6));
      const taken = await queue.take(4);
      await Promise.all(taken.slice(0, 2).map((each) => queue.complete(each)));
    });
    expect(keys.completed).toEqual(['task-0000_1', 'task-0001_1']);
    expect(keys.active).toEqual(['task-0003_1', 'task-0002_1']);
  });

  test('with priorities, resumed tasks, promotion and a job that is put back', async () => {
    const { result } = await expectSameOutcome(async (queue) => {
      await addAll(queue, [job(0), job(1, { priority: -10 }), job(2, { priority: 10 }), job(3)]);
      await addAll(queue, [job(4, { resumed: true }), job(5), job(6)]);
      await queue.promote([job(6), job(5)]);
      const first = await queue.take(3);
      await queue.putBack(first[2]);
      return numbersOf([...first, ...(await queue.take(10))]);
    });
    expect(result).toEqual([6, 5, 2, 2, 4, 0, 3, 1]);
  });

  test('when a job is added again, whether it waits, is active or has ended', async () => {
    const { result } = await expectSameOutcome(async (queue) => {
      await addAll(queue, jobs(3));
      const [first] = await queue.take(2);
      await queue.complete(first);
      await addAll(queue, jobs(3));
      return numbersOf(await queue.take(5));
    });
    expect(result).toEqual([2]);
  });

  test('when a job that is not active is completed', async () => {
    const { keys } = await expectSameOutcome(async (queue) => {
      await queue.add(job(0));
      await Promise.all([queue.complete(job(0)), queue.complete(job(1))]);
    });
    expect(Object.keys(keys).sort()).toEqual(['pc', 'prioritized', 'task-0000_1']);
  });

  test('when BullMQ fails or discards a job that a bulk script took', async () => {
    const { keys } = await expectSameOutcome(async (queue) => {
      await addAll(queue, jobs(2));
      const [first, second] = await queue.take(3);
      await queue.fail(first, 'timeout');
      await queue.discard(second);
    });
    expect(Object.keys(keys).sort()).toEqual(['failed', 'task-0000_1']);
  });

  test('with a delayed job that is due, and one that is not', async () => {
    const { result } = await expectSameOutcome(async (queue) => {
      await addAll(queue, [job(0), job(1, { delayMs: 1, priority: 1 }), job(2, { delayMs: 600_000 })]);
      await sleep(5);
      return numbersOf(await queue.take(5));
    });
    expect(result).toEqual([1, 0]);
  });

  test('when the queue is closed just after a job has ended', async () => {
    const { keys } = await expectSameOutcome(async (queue) => {
      await queue.add(job(0));
      const [taken] = await queue.take(1);
      void queue.complete(taken);
      await queue.close();
    });
    expect(keys.completed).toEqual(['task-0000_1']);
  });

  test('while the queue is paused', async () => {
    const { result } = await expectSameOutcome(async (queue) => {
      await queue.add(job(0));
      await queue.queue.pause();
      return queue.take(1);
    });
    expect(result).toEqual([]);
  });

  test('when more jobs end at once than are kept, and than one call carries', async () => {
    const { keys } = await expectSameOutcome(async (queue) => {
      await addAll(queue, jobs(2500));
      const taken = await queue.take(2501);
      await Promise.all(taken.map((each) => queue.complete(each)));
    });
    expect(keys.completed).toHaveLength(KEPT_JOBS.completed);
    expect(Object.keys(keys)).toHaveLength(KEPT_JOBS.completed + 1);
  });
});
