// Not in the telemetry's index, so that a runner does not load the detectors.
export { patternProblem } from './patterns.js';
export * from './redactor.js';
export * from './time-slices.js';
