export * from './schedule.entity.js';
export * from './schedule-store.js';
export * from './schedules.module.js';
