export { Config } from './config.js';
export { migrateDatabase } from './storage/index.js';
export { startSupervisor, type Supervisor } from './supervisor.js';
export { inspectServices } from './inspect.js';
