export * from './presence.js';
export * from './room-notes.js';
export * from './room-store.js';
export * from './rooms.module.js';
