export * from './assert-free.js';
export * from './changes.js';
export * from './client.js';
export * from './connection.js';
export * from './fleet.js';
export * from './me.js';
export * from './queries.js';
