export * from './chat-order.js';
export * from './chats.js';
export * from './embedder.js';
export * from './faults.js';
export * from './live-calls.js';
export * from './model-catalog.js';
export * from './requester.js';
export * from './trial.js';
