export * from './graph-builder.js';
export * from './order.js';
