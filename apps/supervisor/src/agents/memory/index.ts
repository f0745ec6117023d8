export * from './forgetting.js';
export * from './remembering.js';
export * from './store/contents.js';
export * from './store/memory-reads.js';
export * from './store/memory.entity.js';
export * from './store/shelves.js';
export * from './vectors/sealed-vectors.js';
