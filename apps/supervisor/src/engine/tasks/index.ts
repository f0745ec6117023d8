export * from './tables.js';
export * from './task-responder.js';
