export * from './backlog-limit.js';
export * from './backpressure.js';
export * from './continuer.js';
export * from './idempotency.js';
export * from './origins.js';
export * from './root-store.js';
export * from './submitter.js';
export * from './task-factory.js';
