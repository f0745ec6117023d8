import { lookup } from 'node:dns/promises';
import { Module } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { Config } from '../config.js';
import { MetricsModule } from '../metrics/index.js';
import { Drafter, TasksModule } from '../tasks/index.js';
import { Bodies } from './bodies.js';
import { Courier } from './courier.js';
import { Deliverer } from './deliverer.js';
import { DeliveriesController } from './deliveries.controller.js';
import { DeliveryLog } from './delivery-log.js';
import { Destinations } from './destinations.js';
import { Outbox } from './outbox.js';
import { Sender } from './sender.js';
import { WebhookStore } from './webhook-store.js';
import { WebhooksController } from './webhooks.controller.js';

@Module({
  imports: [MetricsModule, TasksModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    {
      provide: Destinations,
      inject: [Config],
      useFactory: ({ settings }: Config) =>
        new Destinations(settings.webhookAllow, (host) => lookup(host, { all: true })),
    },
    {
      provide: Courier,
      inject: [Destinations],
      useFactory: (destinations: Destinations) => new Courier(destinations, LIMITS.webhookTimeoutMs),
    },
    Bodies,
    Deliverer,
    DeliveryLog,
    Outbox,
    Sender,
    WebhookStore,
  ],
})
export class WebhooksModule {
  constructor(drafter: Drafter, destinations: Destinations) {
    drafter.checkWebhooksWith((url) => destinations.objectionTo(url));
  }
}
