export * from './dispatch.module.js';
