export * from './access.js';
export * from './auth.module.js';
export * from './authenticator.js';
export * from './key.entity.js';
export * from './key-store.js';
export * from './sign-in.js';
export * from './tokens.js';
