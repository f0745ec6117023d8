// How other systems reach in and are told: webhooks and the MCP server.
export { IntegrationsModule } from './integrations.module.js';
export { DestinationPolicy, WEBHOOK_TABLES } from './webhooks/index.js';
