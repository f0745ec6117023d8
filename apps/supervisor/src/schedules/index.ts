export * from './schedule.entity.js';
export { SEALED_SCHEDULES } from './schedule-store.js';
export * from './schedules.module.js';
