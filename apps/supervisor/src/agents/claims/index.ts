export * from './claims.module.js';
