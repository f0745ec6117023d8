export * from './audit.js';
export * from './audited.js';
export * from './tables.js';
