export * from './board.entity.js';
export * from './board.module.js';
export { SEALED_BOARD } from './board.js';
