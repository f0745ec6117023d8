export * from './agent-queue.js';
export * from './broker.js';
export * from './hints.js';
export * from './jobs.js';
export * from './open-broker.js';
export * from './queues.js';
export * from './watchers.js';
