import { Queue, Worker } from 'bullmq';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Batcher } from '../storage/index.js';
import type { Broker } from './broker.js';
import type { BulkJobs } from './bulk-jobs.js';
import {
  bullJobFor,
  JOB_LOCK_MS,
  jobIdOf,
  type JobQueue,
  type JobRef,
  type JobWorker,
  KEPT_JOBS,
  LOCK_TOKEN,
  type NewJob,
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

/** An attempt starts within milliseconds of its job being taken. After this long, the replica is presumed dead. */
const START_TIMEOUT_MS = 3000;

/**
 * One of an agent's BullMQ queues. Postgres is the truth and the QueueReconciler repairs what goes wrong here, so only
 * `isLost` ever rejects.
 */
export class AgentQueue implements QueueRef {
  readonly queue: JobQueue;
  private readonly worker: JobWorker;
  private readonly bulk: BulkJobs;
  private readonly adding = new Batcher((jobs: NewJob[]) => this.ignoreFailure(this.bulk.add(jobs)));
  private readonly completing = new Batcher((done: JobRef[]) => this.ignoreFailure(this.bulk.complete(done)));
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
        removeOnComplete: { count: KEPT_JOBS.completed },
        removeOnFail: { count: KEPT_JOBS.failed },
      },
      // This Worker never blocks, so it is not given a connection to block on.
      (_name, options) => broker.backend(name, options),
    );
    this.bulk = broker.bulkJobsOf(this.queue, this.worker);
    this.queue.on('error', this.logFailure);
    this.worker.on('error', this.logFailure);
    this.worker.startStalledCheckTimer().catch(this.logFailure);
  }

  add(job: NewJob): Promise<void> {
    return this.adding.add(job);
  }

  /** Takes up to `count` jobs that are due, which then show as active. */
  async take(count: number): Promise<JobRef[]> {
    return (await this.bulk.take(count).catch(this.logFailure)) ?? [];
  }

  async renew(jobs: JobRef[]): Promise<void> {
    const tokens = jobs.map(() => LOCK_TOKEN);
    await this.worker.extendJobLocks(jobs.map(jobIdOf), tokens, JOB_LOCK_MS).catch(this.logFailure);
  }

  async showProgress(job: JobRef, fraction: number): Promise<void> {
    await this.queue.updateJobProgress(jobIdOf(job), Math.round(fraction * 100)).catch(this.logFailure);
  }

  complete(job: JobRef): Promise<void> {
    this.lastCompletion = this.completing.add(job);
    return this.lastCompletion;
  }

  /** Only the code is kept: the queue is not encrypted, and a message may hold a payload. */
  async fail(job: JobRef, code: string): Promise<void> {
    const error = Object.assign(new Error(code), { stack: '' });
    await bullJobFor(this.worker, job).moveToFailed(error, LOCK_TOKEN, false).catch(this.logFailure);
  }

  /** Moves jobs ahead of all that have not been promoted, in this order. Gives the ids of those that it found. */
  async promote(jobs: JobRef[]): Promise<string[]> {
    const promoteOne = (job: JobRef) =>
      bullJobFor(this.worker, job)
        .changePriority({ priority: 0 })
        .then(() => jobIdOf(job), this.logFailure);
    return (await Promise.all(jobs.map(promoteOne))).flatMap((id) => id ?? []);
  }

  /** Returns a taken job to the front of its priority. */
  async putBack(job: JobRef): Promise<void> {
    await bullJobFor(this.worker, job).moveToWait(LOCK_TOKEN).catch(this.logFailure);
  }

  /** Drops a taken job that turned out to be stale. */
  async discard(job: JobRef): Promise<void> {
    const bullJob = bullJobFor(this.worker, job, { removeOnComplete: true });
    await bullJob.moveToCompleted(null, LOCK_TOKEN, false).catch(this.logFailure);
  }

  /** Drops a job that nobody has taken. */
  async remove(job: JobRef): Promise<void> {
    await this.queue.remove(jobIdOf(job)).catch(this.logFailure);
  }

  /** For a task that is queued in Postgres: whether its job will never arrive. */
  async isLost(job: JobRef): Promise<boolean> {
    const state = await this.queue.getJobState(jobIdOf(job));
    if (state !== 'active') return state === 'unknown' || state === 'completed' || state === 'failed';
    const bullJob = await this.queue.getJob(jobIdOf(job));
    return Date.now() - (bullJob?.processedOn ?? 0) > START_TIMEOUT_MS;
  }

  async close(): Promise<void> {
    await this.lastCompletion;
    await Promise.all([this.worker.close(true), this.queue.close()]);
  }

  private async ignoreFailure(operation: Promise<void>): Promise<never[]> {
    await operation.catch(this.logFailure);
    return [];
  }

  private readonly logFailure = (error: unknown): undefined => {
    log.debug({ agent: this.agent }, `A queue operation failed: ${messageOf(error)}`);
  };
}
