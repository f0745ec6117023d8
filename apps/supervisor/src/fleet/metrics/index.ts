export * from './metrics.js';
export * from './tables.js';
export * from './tallies.js';
