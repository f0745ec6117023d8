export * from './bull-board.module.js';
