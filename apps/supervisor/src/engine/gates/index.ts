export * from './gates.module.js';
