export * from './channel-question-planner.js';
export * from './channel-watchers.js';
export * from './message-cleaner.js';
export * from './message-store.js';
export * from './new-message.js';
export * from './publisher.js';
export * from './sender-resolver.js';
export * from './tables.js';
