export * from './approvals.js';
export * from './step-reads.js';
export * from './wait-opener.js';
