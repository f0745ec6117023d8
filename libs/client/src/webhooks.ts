import type { DeliveryState, Page, Webhook, WebhookDelivery, WebhookRequest, WebhookSecret } from '#protocol';
import type { CallOptions, PageOptions } from './options.js';
import type { Routes } from './routes.js';

export interface DeliveryFilter extends PageOptions {
  webhook?: string;
  rootId?: string;
  state?: DeliveryState;
}

const DELIVERIES = '/v1/webhook-deliveries';
const SECRET = '/v1/webhook-secret';

const webhookPath = (name: string) => `/v1/webhooks/${encodeURIComponent(name)}`;
const deliveryPath = (id: string, rest = '') => `${DELIVERIES}/${encodeURIComponent(id)}${rest}`;

/** Where a tenant's events are sent, and how that went. */
export class Webhooks {
  constructor(private readonly routes: Routes) {}

  put(name: string, webhook: WebhookRequest, options: CallOptions = {}): Promise<Required<Webhook>> {
    return this.routes.call({ method: 'PUT', path: webhookPath(name), body: webhook }, options);
  }

  get(name: string, options: CallOptions = {}): Promise<Required<Webhook>> {
    return this.routes.call({ path: webhookPath(name) }, options);
  }

  list(options: PageOptions = {}): Promise<Page<Webhook>> {
    return this.routes.page('/v1/webhooks', options);
  }

  delete(name: string, options: CallOptions = {}): Promise<void> {
    return this.routes.call({ method: 'DELETE', path: webhookPath(name) }, options);
  }

  /** The one that signs what is sent to a task's own `webhook`. */
  async taskSecret(options: CallOptions = {}): Promise<string> {
    return (await this.routes.call<WebhookSecret>({ path: SECRET }, options)).secret;
  }

  async putTaskSecret(secret: string, options: CallOptions = {}): Promise<void> {
    await this.routes.call({ method: 'PUT', path: SECRET, body: { secret } }, options);
  }

  /** Newest first. */
  deliveries(filter: DeliveryFilter = {}): Promise<Page<WebhookDelivery>> {
    const { webhook, rootId, state, limit, cursor } = filter;
    return this.routes.call({ path: DELIVERIES, query: { webhook, rootId, state, limit, cursor } }, filter);
  }

  /** With its body. */
  delivery(id: string, options: CallOptions = {}): Promise<WebhookDelivery> {
    return this.routes.call({ path: deliveryPath(id) }, options);
  }

  /** Sends it again now, under the same `webhook-id`. */
  resend(id: string, options: CallOptions = {}): Promise<WebhookDelivery> {
    return this.routes.call({ method: 'POST', path: deliveryPath(id, '/resend') }, options);
  }
}
