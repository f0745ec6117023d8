export * from './tables.js';
export * from './task-answers.js';
