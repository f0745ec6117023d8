export * from './genai.js';
export * from './log.js';
export * from './names.js';
export * from './outgoing.js';
export * from './span-record.js';
export * from './spans.js';
export * from './tracing.js';
