export * from './subject-records.js';
