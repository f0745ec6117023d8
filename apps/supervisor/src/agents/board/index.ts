export * from './board.entity.js';
export * from './board.js';
