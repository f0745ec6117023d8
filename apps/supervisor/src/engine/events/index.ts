export * from './event-store.js';
export * from './sse.js';
export * from './tree-watchers.js';
