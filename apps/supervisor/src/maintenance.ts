// What the command line does without starting a supervisor. It is not in the index, which has to load quickly.
export { type Finding, inspectModels, inspectServices } from './inspect.js';
export { migrateDatabase } from './platform/index.js';
