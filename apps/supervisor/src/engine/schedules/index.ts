export * from './schedule-store.js';
export * from './schedule.entity.js';
