export * from './keyring.js';
export * from './secrets.module.js';
