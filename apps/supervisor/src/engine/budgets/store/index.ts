export * from './accounts.js';
export * from './task-budget.js';
export * from './task-counts.js';
export * from './usage.entity.js';
