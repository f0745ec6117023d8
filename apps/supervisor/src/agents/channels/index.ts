export * from './channel-watchers.js';
export * from './message-removal.js';
export * from './message-store.js';
export * from './post.js';
export * from './publisher.js';
export * from './questions.js';
export * from './senders.js';
export * from './tables.js';
