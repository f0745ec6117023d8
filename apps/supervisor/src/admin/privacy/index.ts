export * from './privacy.module.js';
export * from './subject-records.js';
