import { type IQueueBackend, Job, type Queue, type Worker } from 'bullmq';

/** A job's data. It counts only while the task's row has the same delivery number. */
export interface Delivery {
  taskId: string;
  rootId: string;
  delivery: number;
}

export interface NewJob extends Delivery {
  priority: number;
  /** The task has run before, and goes ahead of those of its priority that have not. */
  resumed: boolean;
  delayMs: number;
}

export type JobQueue = Queue<Delivery, null, string, Delivery, null, string, IQueueBackend>;
export type JobTaker = Worker<Delivery, null, string, IQueueBackend>;

export const JOB_NAME = 'task';
export const JOB_LOCK_MS = 30_000;
/** How many finished jobs of each queue stay for Bull Board to show. */
export const KEPT = { completed: 200, failed: 500 };
const HIGHEST_PRIORITY = 10;

// The claim in Postgres is the fence, so a job's lock need not tell holders apart. With one token for all,
// any replica can renew or finish any job.
export const TOKEN = 'godmode';

export const jobIdOf = ({ taskId, delivery }: Delivery) => `${taskId}_${delivery}`;

/** Stands for a stored job without reading it. */
export function jobFor(taker: JobTaker, delivery: Delivery, options = {}): Job<Delivery, null> {
  return new Job(taker, JOB_NAME, delivery, options, jobIdOf(delivery));
}

/** BullMQ takes the lowest number first, and 0 would pass every prioritised job. */
function jobPriority({ priority, resumed }: NewJob): number {
  return (HIGHEST_PRIORITY - priority) * 2 + (resumed ? 1 : 2);
}

/** As BullMQ's `addBulk` takes it. */
export function entryOf(job: NewJob) {
  return {
    name: JOB_NAME,
    data: { taskId: job.taskId, rootId: job.rootId, delivery: job.delivery },
    opts: { jobId: jobIdOf(job), priority: jobPriority(job), delay: Math.ceil(job.delayMs) },
  };
}
