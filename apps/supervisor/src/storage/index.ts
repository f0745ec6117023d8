export * from './batcher.js';
export * from './codec.js';
export * from './database.js';
export * from './open-database.js';
export * from './outage.js';
export * from './sealed-column.js';
export * from './sql.js';
export * from './statement.js';
