export * from './event-store.js';
export * from './events.module.js';
export * from './sse.js';
export * from './timelines.module.js';
export * from './tree-watchers.js';
