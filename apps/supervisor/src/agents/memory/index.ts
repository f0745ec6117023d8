export * from './memory-remover.js';
export * from './memory-writer.js';
export * from './store/collection-store.js';
export * from './tables.js';
