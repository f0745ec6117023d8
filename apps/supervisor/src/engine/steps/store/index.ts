export * from './rerun-sql.js';
export * from './step-sql.js';
export * from './step.entity.js';
