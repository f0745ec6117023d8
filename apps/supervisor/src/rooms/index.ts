export { SEALED_PRESENCE } from './presence.js';
export { SEALED_ROOMS } from './room-store.js';
export * from './rooms.module.js';
