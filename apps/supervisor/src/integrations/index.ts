// How other systems reach in and are told: webhooks and the MCP server.
export { McpModule } from './mcp/index.js';
export { WEBHOOK_ENTITIES, WebhooksModule } from './webhooks/index.js';
