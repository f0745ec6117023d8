export * from './forgetting.js';
export * from './memory.module.js';
export { Remembering } from './remembering.js';
export { SEALED_MEMORIES } from './store/contents.js';
export * from './store/memory-reads.js';
export { Shelves } from './store/shelves.js';
export { SEALED_VECTORS } from './vectors/sealed-vectors.js';
