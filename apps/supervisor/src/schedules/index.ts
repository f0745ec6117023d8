export * from './schedule.entity.js';
export * from './schedules.module.js';
