import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  type DeliveryListQuery,
  deliveryListQuerySchema,
  deliverySchema,
  type Page,
  pageOf,
  Refusal,
  type WebhookDelivery,
} from '#protocol';
import { Access, type Caller, CallerOf, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse, toPage } from '../../platform/index.js';
import { WebhookBodyBuilder } from './body-builder.js';
import { DeliveryLog } from './delivery-log.js';
import { WebhookDispatcher } from './webhook-dispatcher.js';
import { WebhookStore } from './webhook-store.js';
import type { DeliveryRow } from './webhook.entity.js';

function describe(row: DeliveryRow): WebhookDelivery {
  const { id, type, taskId, rootId, state, tries, status, error } = row;
  return {
    id,
    webhook: row.webhook || null,
    type,
    taskId,
    rootId,
    state,
    tries,
    status,
    error,
    createdAt: row.createdAt.toISOString(),
    triedAt: row.triedAt?.toISOString() ?? null,
    nextTryAt: row.dueAt?.toISOString() ?? null,
  };
}

@ApiTags('Webhooks')
@Controller('v1/webhook-deliveries')
export class DeliveriesController {
  constructor(
    private readonly deliveries: DeliveryLog,
    private readonly webhooks: WebhookStore,
    private readonly bodies: WebhookBodyBuilder,
    private readonly dispatcher: WebhookDispatcher,
  ) {}

  @Get()
  @Access('admin')
  @DocumentedResponse("List the last week's deliveries, newest first", pageOf(deliverySchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: deliveryListQuerySchema }) query: DeliveryListQuery,
  ): Promise<Page<WebhookDelivery>> {
    const tenant = tenantFor(caller, query.tenant);
    const rows = await this.deliveries.list(tenant, { ...query, limit: query.limit + 1 });
    const { items, next } = toPage(rows, query.limit, ({ seq }) => seq);
    return { items: items.map(describe), next };
  }

  @Get(':id')
  @Access('admin')
  @DocumentedResponse('Read a delivery, with its body', deliverySchema)
  async read(@Param('id') id: string, @Tenant() tenant: string): Promise<WebhookDelivery> {
    const row = await this.deliveries.get(id, tenant);
    return { ...describe(row), body: await this.bodies.of(row.id) };
  }

  @Post(':id/resend')
  @HttpCode(202)
  @Access('admin')
  @DocumentedResponse('Send a delivery again', deliverySchema, 202)
  async resend(@Param('id') id: string, @Tenant() tenant: string): Promise<WebhookDelivery> {
    const row = await this.deliveries.get(id, tenant);
    const webhook = await this.webhooks.find({ tenant, name: row.webhook });
    if (webhook?.disabled) {
      throw new Refusal('conflict', `The webhook "${webhook.name}" is disabled. PUT it again to enable it.`);
    }
    await this.deliveries.resend(row);
    this.dispatcher.pollSoon();
    return describe(await this.deliveries.get(id, tenant));
  }
}
