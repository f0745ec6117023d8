export * from './launch-store.js';
export * from './tables.js';
