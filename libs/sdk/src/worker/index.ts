export * from './agent.js';
export * from './restart-tracker.js';
export * from './worker-core.js';
