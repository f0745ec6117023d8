export * from './create-server.js';
export * from './openapi.js';
export * from './page.js';
export * from './problem.js';
export * from './request.js';
