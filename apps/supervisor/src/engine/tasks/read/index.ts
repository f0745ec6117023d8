export * from './attempt-export.js';
export * from './end-watchers.js';
export * from './lineage-reads.js';
export * from './search-sql.js';
export * from './task-reads.js';
export * from './task-scans.js';
export * from './task-search.js';
export * from './task-views.js';
