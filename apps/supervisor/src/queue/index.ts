export * from './agent-queue.js';
export * from './broker.js';
export * from './hints.js';
export * from './open-broker.js';
export * from './queues.js';
export { type Delivery, JOB_LOCK_MS, jobIdOf, type NewJob } from './jobs.js';
