export * from './backlog.js';
export * from './drafter.js';
export * from './idempotency.js';
export * from './origins.js';
export * from './pressure.js';
export * from './root-store.js';
export * from './submitter.js';
