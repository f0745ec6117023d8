export * from './webhook.entity.js';
export * from './webhooks.module.js';
