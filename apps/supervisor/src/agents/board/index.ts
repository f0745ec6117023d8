export * from './board.entity.js';
export * from './board.js';
export * from './board.module.js';
