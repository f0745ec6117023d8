export * from './fields.js';
export * from './value-form.js';
