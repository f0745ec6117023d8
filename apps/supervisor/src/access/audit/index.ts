export * from './audit-log.js';
export * from './audited.js';
export * from './tables.js';
