export * from './duty-scheduler.js';
