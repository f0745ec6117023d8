export * from './agent.entity.js';
export * from './catalog.js';
export * from './fleet.js';
export * from './job-fleet.js';
export * from './load-store.js';
export * from './placement.js';
export * from './worker-store.js';
export * from './worker.entity.js';
