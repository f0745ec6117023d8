import { Queue, Worker } from 'bullmq';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Batcher } from '../storage/index.js';
import type { Broker } from './broker.js';
import type { Bursts } from './bursts.js';
import {
  type JobRef,
  JOB_LOCK_MS,
  bullJobFor,
  jobIdOf,
  type JobQueue,
  type JobTaker,
  KEPT,
  type NewJob,
  TOKEN,
} from './jobs.js';

/** An agent has a queue for new tasks, version 0, and one for the tasks that are bound to each of its versions. */
export interface QueueRef {
  agent: string;
  version: number;
  /** Each cluster has all these of its own. It is empty for the tasks that may run anywhere. */
  cluster: string;
}

export function queueName({ agent, version, cluster }: QueueRef): string {
  return agent + (version ? `@${version}` : '') + (cluster ? `~${cluster}` : '');
}

export function queueNamed(name: string): QueueRef {
  const [versioned = '', cluster = ''] = name.split('~');
  const [agent = '', version = 0] = versioned.split('@');
  return { agent, version: Number(version), cluster };
}

/** Between taking a job and claiming its task lie milliseconds. After this long, its taker is presumed dead. */
const UNCLAIMED_MS = 3000;

/**
 * One of an agent's BullMQ queues. Postgres is the truth and the reconciler mends what goes wrong here, so only
 * `isLost` ever rejects.
 */
export class AgentQueue implements QueueRef {
  readonly queue: JobQueue;
  private readonly worker: JobTaker;
  private readonly bursts: Bursts;
  private readonly adding = new Batcher((jobs: NewJob[]) => this.quietly(this.bursts.add(jobs)));
  private readonly completing = new Batcher((done: JobRef[]) => this.quietly(this.bursts.complete(done)));
  private lastCompletion?: Promise<void>;

  constructor(
    readonly agent: string,
    readonly version: number,
    readonly cluster: string,
    broker: Broker,
  ) {
    const name = queueName(this);
    // Nobody reads BullMQ's own event stream, so keep it short.
    this.queue = new Queue(name, { ...broker.options, streams: { events: { maxLen: 100 } } }, broker.backend);
    this.worker = new Worker(
      name,
      null,
      {
        ...broker.options,
        lockDuration: JOB_LOCK_MS,
        maxStalledCount: 1_000_000,
        removeOnComplete: { count: KEPT.completed },
        removeOnFail: { count: KEPT.failed },
      },
      // This Worker never blocks, so it is not given a connection to block on.
      (_name, options) => broker.backend(name, options),
    );
    this.bursts = broker.burstsOf(this.queue, this.worker);
    this.queue.on('error', this.note);
    this.worker.on('error', this.note);
    this.worker.startStalledCheckTimer().catch(this.note);
  }

  add(job: NewJob): Promise<void> {
    return this.adding.add(job);
  }

  /** Takes up to `count` jobs that are due, which then show as active. */
  async take(count: number): Promise<JobRef[]> {
    return (await this.bursts.take(count).catch(this.note)) ?? [];
  }

  async renew(deliveries: JobRef[]): Promise<void> {
    const tokens = deliveries.map(() => TOKEN);
    await this.worker.extendJobLocks(deliveries.map(jobIdOf), tokens, JOB_LOCK_MS).catch(this.note);
  }

  async showProgress(delivery: JobRef, fraction: number): Promise<void> {
    await this.queue.updateJobProgress(jobIdOf(delivery), Math.round(fraction * 100)).catch(this.note);
  }

  complete(delivery: JobRef): Promise<void> {
    this.lastCompletion = this.completing.add(delivery);
    return this.lastCompletion;
  }

  /** Only the code is kept: the queue is not encrypted, and a message may hold a payload. */
  async fail(delivery: JobRef, code: string): Promise<void> {
    const error = Object.assign(new Error(code), { stack: '' });
    await bullJobFor(this.worker, delivery).moveToFailed(error, TOKEN, false).catch(this.note);
  }

  /** Moves jobs ahead of all that have not been promoted, in this order. Gives the ids of those that it found. */
  async promote(deliveries: JobRef[]): Promise<string[]> {
    const promoteOne = (delivery: JobRef) =>
      bullJobFor(this.worker, delivery)
        .changePriority({ priority: 0 })
        .then(() => jobIdOf(delivery), this.note);
    return (await Promise.all(deliveries.map(promoteOne))).flatMap((id) => id ?? []);
  }

  /** Returns a taken job to the front of its priority. */
  async putBack(delivery: JobRef): Promise<void> {
    await bullJobFor(this.worker, delivery).moveToWait(TOKEN).catch(this.note);
  }

  /** Drops a taken job that turned out to be stale. */
  async discard(delivery: JobRef): Promise<void> {
    const job = bullJobFor(this.worker, delivery, { removeOnComplete: true });
    await job.moveToCompleted(null, TOKEN, false).catch(this.note);
  }

  /** Drops a job that nobody has taken. */
  async remove(delivery: JobRef): Promise<void> {
    await this.queue.remove(jobIdOf(delivery)).catch(this.note);
  }

  /** For a task that is queued in Postgres: whether its job will never arrive. */
  async isLost(delivery: JobRef): Promise<boolean> {
    const state = await this.queue.getJobState(jobIdOf(delivery));
    if (state !== 'active') return state === 'unknown' || state === 'completed' || state === 'failed';
    const job = await this.queue.getJob(jobIdOf(delivery));
    return Date.now() - (job?.processedOn ?? 0) > UNCLAIMED_MS;
  }

  async close(): Promise<void> {
    await this.lastCompletion;
    await Promise.all([this.worker.close(true), this.queue.close()]);
  }

  private async quietly(burst: Promise<void>): Promise<never[]> {
    await burst.catch(this.note);
    return [];
  }

  private readonly note = (error: unknown): undefined => {
    log.debug({ agent: this.agent }, `A queue operation failed: ${messageOf(error)}`);
  };
}
