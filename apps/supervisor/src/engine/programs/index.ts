// The journal of a program, such as a command or a container, which asks for its steps over HTTP and keeps none itself.
export { COPY_ASKS, type ReportCounts } from './ask-sql.js';
export * from './program-events.js';
export * from './program-journal.js';
export * from './program-outcomes.js';
export * from './program-steps.js';
export * from './program-undo.js';
export * from './program-waits.js';
export * from './step-view.js';
export * from './tables.js';
