export * from './create-server.js';
export * from './openai-error.js';
export * from './openapi.js';
export * from './page.js';
export * from './problem.js';
export * from './request.js';
export * from './stream.js';
