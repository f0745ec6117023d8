export * from './task-answers.js';
