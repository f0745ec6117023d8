export * from './edges.js';
export * from './graph-builder.js';
export * from './order.js';
export * from './tables.js';
