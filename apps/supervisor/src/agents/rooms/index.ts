export * from './summary-cleanup.js';
export * from './tables.js';
