export * from './artifact-store.js';
export * from './artifacts.module.js';
