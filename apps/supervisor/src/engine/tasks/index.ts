export * from './task-answers.js';
export * from './tasks.module.js';
