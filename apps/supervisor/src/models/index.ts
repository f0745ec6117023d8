export type { ChatOrder } from './chat-order.js';
export { Chats } from './chats.js';
export { Embedder } from './embedder.js';
export { type FaultName, ModelError, OutOfBudget } from './faults.js';
export { LiveCalls } from './live-calls.js';
export { ModelCatalog } from './model-catalog.js';
export * from './models.module.js';
export { requesterOf } from './requester.js';
export { tryModel } from './trial.js';
