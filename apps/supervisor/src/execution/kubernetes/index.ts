export * from './kubernetes.module.js';
