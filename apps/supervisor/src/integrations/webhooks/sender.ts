import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { Counter } from 'prom-client';
import { closeSpan, log, METRIC, openSpan, webhookSpan } from '#telemetry';
import { Payloads } from '../../engine/index.js';
import { Metrics } from '../../fleet/index.js';
import { Bodies } from './bodies.js';
import { Courier } from './courier.js';
import { type Claim, Outbox, type Result } from './outbox.js';
import { signedHeaders } from './signatures.js';
import { type Endpoint, OF_TASKS, secretsOf, WebhookStore } from './webhook-store.js';

const GONE = 410;

const hopeless = (error: string): Result => ({ status: null, error, isHopeless: true });

/** Makes one try of a delivery, and records it. */
@Injectable()
export class Sender {
  private readonly tries: Counter;

  constructor(
    private readonly outbox: Outbox,
    private readonly store: WebhookStore,
    private readonly bodies: Bodies,
    private readonly payloads: Payloads,
    private readonly courier: Courier,
    { registry }: Metrics,
  ) {
    this.tries = new Counter({
      name: METRIC.webhookTries,
      help: "Tries of webhooks' deliveries",
      labelNames: ['outcome'],
      registers: [registry],
    });
  }

  async send(claim: Claim): Promise<Result> {
    const result = await this.attempt(claim);
    await this.outbox.record(claim, result);
    this.tries.inc({ outcome: result.error ? 'failed' : 'delivered' });
    const { id: deliveryId, tenant, webhook, tries } = claim;
    if (result.error) log.warn({ deliveryId, tenant, webhook, tries }, `A webhook failed. ${result.error}`);
    return result;
  }

  private async attempt(claim: Claim): Promise<Result> {
    if (claim.disabled) return hopeless('Its webhook is disabled.');
    const [event, endpoint] = await Promise.all([this.bodies.of(claim.id), this.endpointOf(claim)]);
    if (!event || !endpoint) return hopeless('Its webhook, or what it is about, no longer exists.');

    const body = JSON.stringify(event);
    const span = openSpan(webhookSpan(claim), SpanKind.CLIENT, claim.traceparent ?? undefined);
    const headers = { ...signedHeaders(claim.id, body, secretsOf(endpoint)), traceparent: span.traceparent };
    const receipt = await this.courier.post({ url: endpoint.url, headers, body });
    closeSpan(span, receipt.error ? String(receipt.status ?? 'unreachable') : undefined);
    if (receipt.status !== GONE) return receipt;

    const { tenant, webhook: name, endpoint: encrypted } = claim;
    if (name !== OF_TASKS && encrypted) await this.store.disable({ tenant, name, endpoint: encrypted });
    return { ...receipt, isHopeless: true };
  }

  private async endpointOf({ tenant, webhook, endpoint, rootId, url }: Claim): Promise<Endpoint | null> {
    const stored = endpoint && this.store.endpointOf({ tenant, name: webhook, endpoint });
    if (webhook !== OF_TASKS) return stored;
    if (!rootId || !url) return null;
    const secrets = stored ?? (await this.store.ofTasks(tenant));
    return { ...secrets, url: this.payloads.decrypt(rootId, 'webhook', url) };
  }
}
