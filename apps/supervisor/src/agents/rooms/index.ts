export * from './room-notes.js';
export * from './room-presence.js';
export * from './room-store.js';
