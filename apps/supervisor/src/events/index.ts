export * from './events.module.js';
export * from './sse.js';
