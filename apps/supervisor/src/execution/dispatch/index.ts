export * from './attempt-starter.js';
export * from './check-outcome.js';
export * from './session-registry.js';
export * from './step-feed.js';
export * from './worker-connection.js';
export * from './worker-gateway.js';
export * from './worker-session.js';
export * from './task-info.js';
