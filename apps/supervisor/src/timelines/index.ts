export * from './timelines.module.js';
