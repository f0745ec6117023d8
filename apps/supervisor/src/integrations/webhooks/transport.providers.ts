import { lookup, Resolver } from 'node:dns/promises';
import type { Provider } from '@nestjs/common';
import { LIMITS } from '#protocol';
import { Config } from '../../config/index.js';
import { DestinationPolicy } from './destination-policy.js';
import { HostResolver, type NameSources } from './host-resolver.js';
import { WebhookClient } from './webhook-client.js';

const NAME_SOURCES: NameSources = {
  // A new one each time, since it reads the machine's list of name servers only when it is made.
  dns: () => new Resolver({ timeout: 2000, tries: 2 }),
  system: (host) => lookup(host, { all: true }),
};

export const TRANSPORT_PROVIDERS: Provider[] = [
  {
    provide: DestinationPolicy,
    inject: [Config],
    useFactory: ({ settings: { webhookAllow } }: Config) =>
      new DestinationPolicy(webhookAllow, new HostResolver(webhookAllow, NAME_SOURCES).resolve),
  },
  {
    provide: WebhookClient,
    inject: [DestinationPolicy],
    useFactory: (destinations: DestinationPolicy) => new WebhookClient(destinations, LIMITS.webhookTimeoutMs),
  },
];
