export * from './room-notes.js';
export * from './tables.js';
