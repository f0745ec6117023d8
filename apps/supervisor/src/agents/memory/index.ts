export * from './forgetting.js';
export * from './remembering.js';
export * from './store/shelves.js';
export * from './tables.js';
