export * from './allocation.module.js';
