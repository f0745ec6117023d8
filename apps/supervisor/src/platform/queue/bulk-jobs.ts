import type { Job } from 'bullmq';
import {
  bullJobFor,
  toBulkEntry,
  fromJobData,
  type JobData,
  type JobQueue,
  type JobRef,
  type JobWorker,
  type NewJob,
  LOCK_TOKEN,
} from './jobs.js';

/** Waits for every call, so that one that fails does not hide the others' jobs. It throws only if all fail. */
async function fulfilledResults<Result>(calls: Promise<Result>[]): Promise<Result[]> {
  const outcomes = await Promise.allSettled(calls);
  const results = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  return results.length > 0 ? results : Promise.all(calls);
}

/** Adds, takes and completes many jobs at once, by BullMQ's own calls. */
export class BulkJobs {
  constructor(
    protected readonly queue: JobQueue,
    private readonly worker: JobWorker,
  ) {}

  async add(jobs: NewJob[]): Promise<void> {
    const entries = jobs.map(toBulkEntry);
    const [only, second] = entries;
    // A bulk add has a set-up cost, which a lone task should not wait for.
    await (only && !second ? this.queue.add(only.name, only.data, only.opts) : this.queue.addBulk(entries));
  }

  async take(count: number): Promise<JobRef[]> {
    // Its types leave out that there may be no job.
    const takeOne = (): Promise<Job<JobData> | undefined> =>
      this.worker.getNextJob(LOCK_TOKEN, { block: false });
    const jobs = await fulfilledResults(Array.from({ length: count }, takeOne));
    return jobs.flatMap((job) => (job ? [fromJobData(job.data)] : []));
  }

  async complete(jobs: JobRef[]): Promise<void> {
    const completeOne = (job: JobRef) =>
      bullJobFor(this.worker, job).moveToCompleted(null, LOCK_TOKEN, false);
    await fulfilledResults(jobs.map(completeOne));
  }
}
