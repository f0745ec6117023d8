export * from './destinations.js';
export * from './tables.js';
