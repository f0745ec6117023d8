export * from './attempt-starter.js';
export * from './check-outcome.js';
export * from './session.js';
export * from './sessions.js';
export * from './step-feed.js';
export * from './worker-connection.js';
export * from './worker-gateway.js';
