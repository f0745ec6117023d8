export { Config } from './config/config.js';
export { readModels } from './config/model-config.js';
export { startSupervisor } from './start.js';
export type { Supervisor } from './supervisor.js';
