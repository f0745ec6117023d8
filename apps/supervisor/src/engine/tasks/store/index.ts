export * from './attempt.entity.js';
export * from './blockers-sql.js';
export * from './new-task.js';
export * from './payload-codec.js';
export * from './task-updates.js';
export * from './task.entity.js';
export * from './tree-sql.js';
