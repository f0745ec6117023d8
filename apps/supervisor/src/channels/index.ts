export * from './channel.entity.js';
export * from './channel-watchers.js';
export * from './channels.module.js';
export * from './message-removal.js';
export * from './message-store.js';
export type { Sender } from './post.js';
export * from './publisher.js';
export * from './senders.js';
