// BullMQ runs a script for each job at each move, which is a fifth of all that a task costs. These scripts move many
// jobs at once and write the same keys, except the event stream and the marker, which serve listeners and blocking
// Workers: agents' queues have neither. BullMQ's version is pinned, and a test checks that both ways agree.
import type { Redis } from 'ioredis';
import { BulkJobs } from './bulk-jobs.js';
import {
  fromJobData,
  JOB_LOCK_MS,
  JOB_NAME,
  type JobData,
  jobIdOf,
  type JobQueue,
  type JobRef,
  type JobWorker,
  KEPT_JOBS,
  LOCK_TOKEN,
  type NewJob,
  toBulkEntry,
} from './jobs.js';

const PREAMBLE = 'local prefix, now, given = KEYS[1], ARGV[1], cjson.decode(ARGV[2])';

/** A job's score is its priority, and below that its number, so that equals keep their order. */
const ADD = `${PREAMBLE}
  local number = redis.call('INCRBY', prefix .. 'pc', #given) - #given
  local scored = {}
  for _, job in ipairs(given) do
    local id, data, options, priority = unpack(job)
    number = number + 1
    if redis.call('EXISTS', prefix .. id) == 0 then
      redis.call('HSET', prefix .. id, 'name', '${JOB_NAME}', 'data', data, 'opts', options,
        'timestamp', now, 'delay', '0', 'priority', priority)
      table.insert(scored, priority * 0x100000000 + number % 0x100000000)
      table.insert(scored, id)
    end
  end
  if #scored > 0 then redis.call('ZADD', prefix .. 'prioritized', unpack(scored)) end`;

/** Promoted jobs come first. It returns nil when BullMQ must take over: the queue is paused, or delayed jobs are due. */
const TAKE = `${PREAMBLE}
  local due = redis.call('ZCOUNT', prefix .. 'delayed', 0, (now + 1) * 0x1000 - 1)
  if due > 0 or redis.call('HEXISTS', prefix .. 'meta', 'paused') == 1 then return nil end

  local ids = {}
  while #ids < given do
    local id = redis.call('RPOP', prefix .. 'wait')
    if not id then break end
    table.insert(ids, id)
  end
  if #ids < given then
    local scored = redis.call('ZPOPMIN', prefix .. 'prioritized', given - #ids)
    for index = 1, #scored, 2 do table.insert(ids, scored[index]) end
  end
  if #ids < given then redis.call('DEL', prefix .. 'pc') end
  if #ids > 0 then redis.call('LPUSH', prefix .. 'active', unpack(ids)) end

  local taken = {}
  for _, id in ipairs(ids) do
    local data = redis.call('HGET', prefix .. id, 'data')
    if data then
      redis.call('SET', prefix .. id .. ':lock', '${LOCK_TOKEN}', 'PX', '${JOB_LOCK_MS}')
      redis.call('HSET', prefix .. id, 'processedOn', now)
      redis.call('HINCRBY', prefix .. id, 'ats', '1')
      table.insert(taken, data)
    end
  end
  return '[' .. table.concat(taken, ',') .. ']'`;

const COMPLETE = `${PREAMBLE}
  local scored, unwanted = {}, {}
  for _, id in ipairs(given) do
    if redis.call('LREM', prefix .. 'active', '-1', id) > 0 then
      redis.call('HSET', prefix .. id, 'atm', '1', 'returnvalue', 'null', 'finishedOn', now)
      table.insert(scored, now)
      table.insert(scored, id)
      table.insert(unwanted, prefix .. id .. ':lock')
    end
  end
  if #scored == 0 then return end

  redis.call('ZADD', prefix .. 'completed', unpack(scored))
  for _, id in ipairs(redis.call('ZREVRANGE', prefix .. 'completed', ${KEPT_JOBS.completed}, -1)) do
    table.insert(unwanted, prefix .. id)
  end
  redis.call('ZREMRANGEBYRANK', prefix .. 'completed', 0, -${KEPT_JOBS.completed + 1})
  redis.call('DEL', unpack(unwanted))`;

/** For ioredis's option `scripts`. Lua unpacks at most 8,000 values, which a Batcher's 1,000 jobs stay within. */
export const BULK_SCRIPTS = {
  addBulk: { lua: ADD, numberOfKeys: 1 },
  takeBulk: { lua: TAKE, numberOfKeys: 1 },
  completeBulk: { lua: COMPLETE, numberOfKeys: 1 },
};

type Script = keyof typeof BULK_SCRIPTS;

declare module 'ioredis' {
  interface RedisCommander {
    addBulk: (prefix: string, now: number, json: string) => Promise<null>;
    takeBulk: (prefix: string, now: number, json: string) => Promise<string | null>;
    completeBulk: (prefix: string, now: number, json: string) => Promise<null>;
  }
}

function fieldsOf(job: NewJob): string[] {
  const { data, opts } = toBulkEntry(job);
  return [opts.jobId, JSON.stringify(data), JSON.stringify({ attempts: 0, ...opts }), String(opts.priority)];
}

export class RedisBulkJobs extends BulkJobs {
  constructor(
    queue: JobQueue,
    worker: JobWorker,
    private readonly redis: Redis,
  ) {
    super(queue, worker);
  }

  override async add(jobs: NewJob[]): Promise<void> {
    const due = jobs.filter(({ delayMs }) => delayMs === 0);
    const delayed = jobs.filter(({ delayMs }) => delayMs > 0);
    if (due.length > 0) await this.run('addBulk', due.map(fieldsOf));
    if (delayed.length > 0) await super.add(delayed);
  }

  override async take(count: number): Promise<JobRef[]> {
    const taken = await this.run('takeBulk', count);
    if (taken !== null) return (JSON.parse(taken) as JobData[]).map(fromJobData);
    // In taking one, BullMQ brings the delayed jobs that are due into the queue.
    const first = await super.take(1);
    return first.length === 0 || count === 1 ? first : [...first, ...(await this.take(count - 1))];
  }

  override async complete(jobs: JobRef[]): Promise<void> {
    await this.run('completeBulk', jobs.map(jobIdOf));
  }

  private run(script: Script, given: unknown): Promise<string | null> {
    return this.redis[script](this.queue.toKey(''), Date.now(), JSON.stringify(given));
  }
}
