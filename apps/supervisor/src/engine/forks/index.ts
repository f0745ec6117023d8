export * from './forks.module.js';
