export * from './agent-store.js';
export * from './catalog.js';
export * from './fleet.js';
export * from './job-fleet.js';
export * from './load-store.js';
export * from './placement.js';
export * from './tables.js';
export * from './worker-store.js';
