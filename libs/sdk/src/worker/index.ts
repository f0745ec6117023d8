export * from './agent.js';
export * from './restarts.js';
export * from './worker-core.js';
