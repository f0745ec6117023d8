import { type IQueueBackend, Job, type Queue, type Worker } from 'bullmq';

/** Names a task's job. It counts only while the task's row has the same job number. */
export interface JobRef {
  taskId: string;
  rootId: string;
  jobNumber: number;
}

/** A `JobRef` as the queue stores it. */
export interface JobData {
  taskId: string;
  rootId: string;
  delivery: number;
}

const toJobData = ({ taskId, rootId, jobNumber }: JobRef): JobData => ({
  taskId,
  rootId,
  delivery: jobNumber,
});

export const fromJobData = ({ taskId, rootId, delivery }: JobData): JobRef => ({
  taskId,
  rootId,
  jobNumber: delivery,
});

export interface NewJob extends JobRef {
  priority: number;
  /** The task has run before, and goes ahead of those of its priority that have not. */
  resumed: boolean;
  delayMs: number;
}

export type JobQueue = Queue<JobData, null, string, JobData, null, string, IQueueBackend>;
export type JobWorker = Worker<JobData, null, string, IQueueBackend>;

export const JOB_NAME = 'task';
export const JOB_LOCK_MS = 30_000;
/** How many finished jobs of each queue stay for Bull Board to show. */
export const KEPT_JOBS = { completed: 200, failed: 500 };
const HIGHEST_PRIORITY = 10;

// Starting the attempt in Postgres is the fence, so a job's lock need not tell holders apart. With one token for all,
// any replica can renew or finish any job.
export const LOCK_TOKEN = 'godmode';

export const jobIdOf = ({ taskId, jobNumber }: JobRef) => `${taskId}_${jobNumber}`;

/** A handle on a stored job, made without reading it. */
export function bullJobFor(worker: JobWorker, job: JobRef, options = {}): Job<JobData, null> {
  return new Job(worker, JOB_NAME, toJobData(job), options, jobIdOf(job));
}

/** BullMQ takes the lowest number first, and 0 would pass every prioritised job. */
function jobPriority({ priority, resumed }: NewJob): number {
  return (HIGHEST_PRIORITY - priority) * 2 + (resumed ? 1 : 2);
}

/** As BullMQ's `addBulk` takes it. */
export function toBulkEntry(job: NewJob) {
  return {
    name: JOB_NAME,
    data: toJobData(job),
    opts: { jobId: jobIdOf(job), priority: jobPriority(job), delay: Math.ceil(job.delayMs) },
  };
}
