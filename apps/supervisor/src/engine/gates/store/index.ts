export * from './gate-entries.js';
