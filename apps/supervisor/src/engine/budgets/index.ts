export * from './budget-waker.js';
export * from './ceilings.js';
export * from './exhaustion.js';
export * from './holds.js';
export * from './payers.js';
export * from './tables.js';
