export * from './dependency-order.js';
export * from './edges.js';
export * from './graph-builder.js';
export * from './tables.js';
