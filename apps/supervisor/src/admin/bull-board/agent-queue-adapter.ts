import { BullMQAdapter } from '@bull-board/api/bullMQAdapter';
import type { Job, Queue } from 'bullmq';
import type { TaskError } from '#protocol';
import { type AgentQueue, fromJobData, type JobData, type JobRef } from '../../platform/index.js';

export type FindError = (job: JobRef) => Promise<TaskError | null>;

/** A read-only view of an agent's queue. A failed job holds only a code, so its message comes from Postgres. */
export class AgentQueueAdapter extends BullMQAdapter {
  constructor(
    { queue }: AgentQueue,
    description: string,
    private readonly findError: FindError,
  ) {
    super(queue as unknown as Queue, { readOnlyMode: true, allowRetries: false, description });
  }

  override async getJobs(...query: Parameters<BullMQAdapter['getJobs']>): Promise<Job[]> {
    const jobs = await super.getJobs(...query);
    await Promise.all(jobs.map((job) => this.explain(job)));
    return jobs;
  }

  override async getJob(id: string): Promise<Job | undefined> {
    const job = await super.getJob(id);
    if (job) await this.explain(job);
    return job;
  }

  /** Workers are not BullMQ's clients, so it would report none and raise a false alarm. */
  override getWorkers(): Promise<null> {
    return Promise.resolve(null);
  }

  private async explain(job: Job): Promise<void> {
    const error = job.failedReason ? await this.findError(fromJobData(job.data as JobData)) : null;
    if (!error) return;
    job.failedReason = `${error.code}: ${error.message}`;
    job.stacktrace = [error.stack ?? job.failedReason];
  }
}
