// Code that must start fast imports the files without zod directly, such as `#protocol/text`.
export * from './agents.js';
export * from './attempt-key.js';
export * from './child.js';
export * from './defaults.js';
export * from './errors.js';
export * from './events.js';
export * from './frame-sender.js';
export * from './frames.js';
export * from './json.js';
export * from './limits.js';
export * from './parse.js';
export * from './states.js';
export * from './tasks.js';
export * from './text.js';
export * from './values.js';
