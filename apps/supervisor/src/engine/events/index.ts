export * from './event-store.js';
export * from './sse.js';
export * from './tables.js';
export * from './tree-watchers.js';
