export * from './approval-service.js';
export * from './step-reads.js';
export * from './tables.js';
export * from './wait-opener.js';
