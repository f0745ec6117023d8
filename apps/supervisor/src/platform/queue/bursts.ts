import type { Job } from 'bullmq';
import {
  bullJobFor,
  entryOf,
  fromJobData,
  type JobData,
  type JobQueue,
  type JobRef,
  type JobTaker,
  type NewJob,
  TOKEN,
} from './jobs.js';

/** Waits for every call, so that one that fails does not hide the others' jobs. It throws only if all fail. */
async function thoseThatSucceed<Result>(calls: Promise<Result>[]): Promise<Result[]> {
  const outcomes = await Promise.allSettled(calls);
  const results = outcomes.flatMap((outcome) => (outcome.status === 'fulfilled' ? [outcome.value] : []));
  return results.length > 0 ? results : Promise.all(calls);
}

/** The three things that happen to nearly every job, each for many jobs at once, by BullMQ's own calls. */
export class Bursts {
  constructor(
    protected readonly queue: JobQueue,
    private readonly taker: JobTaker,
  ) {}

  async add(jobs: NewJob[]): Promise<void> {
    const entries = jobs.map(entryOf);
    const [only, second] = entries;
    // A bulk add has a set-up cost, which a lone task should not wait for.
    await (only && !second ? this.queue.add(only.name, only.data, only.opts) : this.queue.addBulk(entries));
  }

  async take(count: number): Promise<JobRef[]> {
    // Its types leave out that there may be no job.
    const takeOne = (): Promise<Job<JobData> | undefined> => this.taker.getNextJob(TOKEN, { block: false });
    const jobs = await thoseThatSucceed(Array.from({ length: count }, takeOne));
    return jobs.flatMap((job) => (job ? [fromJobData(job.data)] : []));
  }

  async complete(deliveries: JobRef[]): Promise<void> {
    const completeOne = (delivery: JobRef) =>
      bullJobFor(this.taker, delivery).moveToCompleted(null, TOKEN, false);
    await thoseThatSucceed(deliveries.map(completeOne));
  }
}
