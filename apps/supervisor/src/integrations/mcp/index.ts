export * from './mcp.module.js';
