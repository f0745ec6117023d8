import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { Counter } from 'prom-client';
import { closeSpan, log, METRIC, openSpan, webhookSpan } from '#telemetry';
import { PayloadCodec } from '../../engine/index.js';
import { Metrics } from '../../fleet/index.js';
import { WebhookBodyBuilder } from './body-builder.js';
import { type LeasedDelivery, Outbox, type TryResult } from './outbox.js';
import { signedHeaders } from './signatures.js';
import { WebhookClient } from './webhook-client.js';
import { type Endpoint, OF_TASKS, secretsOf, WebhookStore } from './webhook-store.js';

const GONE = 410;

const permanentFailure = (error: string): TryResult => ({ status: null, error, isPermanent: true });

/** Makes one try of a delivery, and records it. */
@Injectable()
export class WebhookSender {
  private readonly tries: Counter;

  constructor(
    private readonly outbox: Outbox,
    private readonly store: WebhookStore,
    private readonly bodies: WebhookBodyBuilder,
    private readonly payloads: PayloadCodec,
    private readonly client: WebhookClient,
    { registry }: Metrics,
  ) {
    this.tries = new Counter({
      name: METRIC.webhookTries,
      help: "Tries of webhooks' deliveries",
      labelNames: ['outcome'],
      registers: [registry],
    });
  }

  async send(delivery: LeasedDelivery): Promise<TryResult> {
    const result = await this.post(delivery);
    await this.outbox.record(delivery, result);
    this.tries.inc({ outcome: result.error ? 'failed' : 'delivered' });
    const { id: deliveryId, tenant, webhook, tries } = delivery;
    if (result.error) log.warn({ deliveryId, tenant, webhook, tries }, `A webhook failed. ${result.error}`);
    return result;
  }

  private async post(delivery: LeasedDelivery): Promise<TryResult> {
    if (delivery.disabled) return permanentFailure('Its webhook is disabled.');
    const [event, endpoint] = await Promise.all([this.bodies.of(delivery.id), this.endpointOf(delivery)]);
    if (!event || !endpoint) return permanentFailure('Its webhook, or what it is about, no longer exists.');

    const body = JSON.stringify(event);
    const span = openSpan(webhookSpan(delivery), SpanKind.CLIENT, delivery.traceparent ?? undefined);
    const headers = {
      ...signedHeaders(delivery.id, body, secretsOf(endpoint)),
      traceparent: span.traceparent,
    };
    const result = await this.client.post({ url: endpoint.url, headers, body });
    closeSpan(span, result.error ? String(result.status ?? 'unreachable') : undefined);
    if (result.status !== GONE) return result;

    const { tenant, webhook: name, endpoint: encrypted } = delivery;
    if (name !== OF_TASKS && encrypted) await this.store.disable({ tenant, name, endpoint: encrypted });
    return { ...result, isPermanent: true };
  }

  private async endpointOf({
    tenant,
    webhook,
    endpoint,
    rootId,
    url,
  }: LeasedDelivery): Promise<Endpoint | null> {
    const stored = endpoint && this.store.endpointOf({ tenant, name: webhook, endpoint });
    if (webhook !== OF_TASKS) return stored;
    if (!rootId || !url) return null;
    const secrets = stored ?? (await this.store.ofTasks(tenant));
    return { ...secrets, url: this.payloads.decrypt(rootId, 'webhook', url) };
  }
}
