export * from './destination-policy.js';
export * from './tables.js';
