// Not in the telemetry's index, so that a runner does not load the detectors.
export * from './attempt-screen.js';
export type { BaseRedactor } from './base-redactor.js';
export * from './credential-redactor.js';
export { secretRedactor } from './kind-redactor.js';
export { patternProblem } from './patterns.js';
export * from './prompts.js';
export * from './redactor.js';
export * from './reports.js';
export * from './time-slices.js';
