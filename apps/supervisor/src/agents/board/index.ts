export * from './board.js';
export * from './tables.js';
