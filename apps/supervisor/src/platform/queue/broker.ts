import type { BackendFactory, QueueOptions } from 'bullmq';
import type { BulkJobs } from './bulk-jobs.js';
import type { JobQueue, JobWorker } from './jobs.js';

/** What carries jobs and hints: Redis, or Postgres. Nothing outside this folder knows which. */
export abstract class Broker {
  /** Options for every Queue and Worker. */
  abstract readonly options: QueueOptions;
  /** Makes backends that share this broker's connections. Only a Worker that blocks may get one of its own. */
  abstract readonly backend: BackendFactory;
  abstract bulkJobsOf(queue: JobQueue, worker: JobWorker): BulkJobs;
  /** Whether jobs can be added and taken now, as far as is known without asking. */
  abstract isUp(): boolean;
  /** The same, by asking. */
  abstract probe(): Promise<boolean>;
  /** Sends text of up to 7,000 bytes to every replica. It may be lost. */
  abstract publish(text: string): Promise<void>;
  abstract subscribe(listener: (text: string) => void): void;
  abstract close(): Promise<void>;
}
