import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { McpRoutes } from './mcp/mcp.routes.js';
import { TaskFollower } from './mcp/task-follower.js';
import { ToolCatalog } from './mcp/tool-catalog.js';
import { ToolRunner } from './mcp/tool-runner.js';
import { WebhookBodyBuilder } from './webhooks/body-builder.js';
import { DeliveriesController } from './webhooks/deliveries.controller.js';
import { DeliveryLog } from './webhooks/delivery-log.js';
import { DestinationPolicy } from './webhooks/destination-policy.js';
import { Outbox } from './webhooks/outbox.js';
import { TRANSPORT_PROVIDERS } from './webhooks/transport.providers.js';
import { WebhookDispatcher } from './webhooks/webhook-dispatcher.js';
import { WebhookSender } from './webhooks/webhook-sender.js';
import { WebhookStore } from './webhooks/webhook-store.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    // webhooks
    ...TRANSPORT_PROVIDERS,
    WebhookBodyBuilder,
    WebhookDispatcher,
    DeliveryLog,
    Outbox,
    WebhookSender,
    WebhookStore,
    // mcp
    ToolRunner,
    TaskFollower,
    McpRoutes,
    ToolCatalog,
  ],
  exports: [DestinationPolicy],
})
export class IntegrationsModule {}
