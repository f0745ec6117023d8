export * from './metrics.js';
export * from './stuck-task-reads.js';
export * from './tables.js';
export * from './tallies.js';
