export * from './event-sql.js';
