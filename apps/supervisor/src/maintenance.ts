import { type Finding, inspectModels, inspectServices } from './inspect.js';
import { migrateDatabase } from './storage/open-database.js';

// What the command line does without starting a supervisor. It is not in the index, which has to load quickly.
export { type Finding, inspectModels, inspectServices } from './inspect.js';
export { migrateDatabase } from './storage/index.js';
