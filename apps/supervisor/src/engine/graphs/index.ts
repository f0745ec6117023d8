export * from './graph-builder.js';
export * from './graphs.module.js';
export * from './order.js';
