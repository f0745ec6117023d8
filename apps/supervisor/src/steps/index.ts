export { Approvals, proposalOf } from './approvals.js';
export * from './step-reads.js';
export * from './step.entity.js';
export * from './steps.module.js';
export * from './wait-opener.js';
