export { Config } from './config.js';
export { readModels } from './model-config.js';
export { migrateDatabase } from './storage/index.js';
export { startSupervisor, type Supervisor } from './supervisor.js';
export { type Finding, inspectModels, inspectServices } from './inspect.js';
