export * from './call-reads.js';
export * from './call-recorder.js';
export * from './call-rows.js';
export type { ItemToRecord, SentRequest } from './parts.js';
export * from './recalled-memories.js';
export * from './record-eraser.js';
export * from './recorded-replies.js';
export * from './tables.js';
