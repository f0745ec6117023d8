export * from './artifact-store.js';
export * from './artifact.entity.js';
export * from './artifacts.module.js';
