import { lookup, Resolver } from 'node:dns/promises';
import { Module } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { Config } from '../../config/index.js';
import { Drafter, TasksModule } from '../../engine/index.js';
import { MetricsModule } from '../../fleet/index.js';
import { Bodies } from './bodies.js';
import { Courier } from './courier.js';
import { Deliverer } from './deliverer.js';
import { DeliveriesController } from './deliveries.controller.js';
import { DeliveryLog } from './delivery-log.js';
import { Destinations } from './destinations.js';
import { HostResolver, type NameSources } from './host-resolver.js';
import { Outbox } from './outbox.js';
import { Sender } from './sender.js';
import { WebhookStore } from './webhook-store.js';
import { WebhooksController } from './webhooks.controller.js';

const NAME_SOURCES: NameSources = {
  // A new one each time, since it reads the machine's list of name servers only when it is made.
  dns: () => new Resolver({ timeout: 2000, tries: 2 }),
  system: (host) => lookup(host, { all: true }),
};

@Module({
  imports: [MetricsModule, TasksModule],
  controllers: [WebhooksController, DeliveriesController],
  providers: [
    {
      provide: Destinations,
      inject: [Config],
      useFactory: ({ settings: { webhookAllow } }: Config) =>
        new Destinations(webhookAllow, new HostResolver(webhookAllow, NAME_SOURCES).resolve),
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
