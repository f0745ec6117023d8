export * from './budget-exhaustion.js';
export * from './budget-holds.js';
export * from './budget-limits.js';
export * from './budget-waker.js';
export * from './payers.js';
export * from './tables.js';
