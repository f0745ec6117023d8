export { Config } from './config.js';
export { readModels } from './model-config.js';
export { startSupervisor } from './start.js';
export type { Supervisor } from './supervisor.js';
