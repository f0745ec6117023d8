export * from './launch.entity.js';
