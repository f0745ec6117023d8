export * from './client.js';
export * from './connection.js';
export * from './me.js';
export * from './queries.js';
