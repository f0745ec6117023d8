export * from './artifact.entity.js';
