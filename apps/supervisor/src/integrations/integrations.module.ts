import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { EngineModule } from '../engine/index.js';
import { FleetModule } from '../fleet/index.js';
import { Calls } from './mcp/calls.js';
import { Follower } from './mcp/follower.js';
import { McpRoutes } from './mcp/mcp.routes.js';
import { Toolbox } from './mcp/toolbox.js';
import { Bodies } from './webhooks/bodies.js';
import { Deliverer } from './webhooks/deliverer.js';
import { DeliveriesController } from './webhooks/deliveries.controller.js';
import { DeliveryLog } from './webhooks/delivery-log.js';
import { Destinations } from './webhooks/destinations.js';
import { Outbox } from './webhooks/outbox.js';
import { Sender } from './webhooks/sender.js';
import { TRANSPORT_PROVIDERS } from './webhooks/transport.providers.js';
import { WebhookStore } from './webhooks/webhook-store.js';
import { WebhooksController } from './webhooks/webhooks.controller.js';

@Module({
  imports: [AccessModule, FleetModule, EngineModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    // webhooks
    ...TRANSPORT_PROVIDERS,
    Bodies,
    Deliverer,
    DeliveryLog,
    Outbox,
    Sender,
    WebhookStore,
    // mcp
    Calls,
    Follower,
    McpRoutes,
    Toolbox,
  ],
  exports: [Destinations],
})
export class IntegrationsModule {}
