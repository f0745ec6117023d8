export * from './artifact.entity.js';
export * from './share-artifacts.js';
