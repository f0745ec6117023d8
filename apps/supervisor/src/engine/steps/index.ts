export * from './approval-service.js';
export * from './model-choices.js';
export * from './model-steps.js';
export * from './step-reads.js';
export * from './tables.js';
export * from './wait-opener.js';
export * from './attempt-steps.js';
export * from './past-reads.js';
