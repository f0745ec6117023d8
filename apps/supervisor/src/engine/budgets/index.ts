export * from './budget-exhaustion.js';
export * from './budget-holds.js';
export * from './budget-limits.js';
export * from './budget-waker.js';
export * from './payer-resolver.js';
export * from './tables.js';
