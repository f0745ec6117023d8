export * from './forgetting.js';
export * from './memory.module.js';
export * from './remembering.js';
export * from './store/contents.js';
export * from './store/memory-reads.js';
export * from './store/shelves.js';
export * from './vectors/sealed-vectors.js';
