export * from './destinations.js';
export * from './webhook.entity.js';
