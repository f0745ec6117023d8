export * from './keyring.js';
export * from './tables.js';
