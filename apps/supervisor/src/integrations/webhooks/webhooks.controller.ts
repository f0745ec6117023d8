import { Body, Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type ListQuery,
  nameListQuerySchema,
  nameSchema,
  type Page,
  pageOf,
  Refusal,
  type Webhook,
  type WebhookDefinition,
  webhookRequestSchema,
  webhookSchema,
  type WebhookSecret,
  webhookSecretSchema,
} from '#protocol';
import { Access, Audited, type Caller, CallerOf, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse, toPage } from '../../platform/index.js';
import { DestinationPolicy } from './destination-policy.js';
import { WebhookStore } from './webhook-store.js';
import type { WebhookRow } from './webhook.entity.js';

// Even reading needs `admin`: a URL often holds a token, and whoever has the secret can forge a delivery.
@ApiTags('Webhooks')
@Controller('v1')
export class WebhooksController {
  constructor(
    private readonly store: WebhookStore,
    private readonly destinations: DestinationPolicy,
  ) {}

  @Put('webhooks/:name')
  @Access('admin')
  @Audited('webhook.put')
  @DocumentedResponse('Create or replace a webhook', webhookSchema)
  async put(
    @CallerOf() caller: Caller,
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: webhookRequestSchema }) definition: WebhookDefinition,
    @Tenant() askedTenant: string,
  ): Promise<Webhook> {
    const tenant = tenantFor(caller, definition.tenant ?? askedTenant);
    const message = this.destinations.objectionTo(definition.url);
    if (message) throw Refusal.of('invalid_request', [{ path: 'url', message }]);
    return this.describe(await this.store.put({ tenant, name }, definition));
  }

  @Get('webhooks')
  @Access('admin')
  @DocumentedResponse('List webhooks, by name', pageOf(webhookSchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: nameListQuerySchema }) { tenant, cursor, limit }: ListQuery,
  ): Promise<Page<Webhook>> {
    const rows = await this.store.list(tenantFor(caller, tenant), { cursor, limit: limit + 1 });
    const webhooks = rows.map((row) => ({ ...this.describe(row), secret: undefined }));
    return toPage(webhooks, limit, ({ name }) => name);
  }

  @Get('webhooks/:name')
  @Access('admin')
  @DocumentedResponse('Read a webhook, with its secret', webhookSchema)
  async read(
    @Param('name', { schema: nameSchema }) name: string,
    @Tenant() tenant: string,
  ): Promise<Webhook> {
    const row = await this.store.find({ tenant, name });
    if (!row) throw new Refusal('not_found', `The tenant "${tenant}" has no webhook "${name}".`);
    return this.describe(row);
  }

  @Delete('webhooks/:name')
  @HttpCode(204)
  @Access('admin')
  @Audited('webhook.delete')
  @ApiOperation({ summary: 'Delete a webhook and its deliveries' })
  async remove(@Param('name', { schema: nameSchema }) name: string, @Tenant() tenant: string): Promise<void> {
    await this.read(name, tenant);
    await this.store.remove({ tenant, name });
  }

  @Get('webhook-secret')
  @Access('admin')
  @DocumentedResponse("Read the secret that signs for tasks' own webhooks", webhookSecretSchema)
  async readSecret(@Tenant() tenant: string): Promise<WebhookSecret> {
    return { secret: (await this.store.ofTasks(tenant)).secret };
  }

  @Put('webhook-secret')
  @Access('admin')
  @Audited('webhook.secret')
  @DocumentedResponse("Replace the secret that signs for tasks' own webhooks", webhookSecretSchema)
  async putSecret(
    @Body({ schema: webhookSecretSchema }) { secret }: WebhookSecret,
    @Tenant() tenant: string,
  ): Promise<WebhookSecret> {
    await this.store.ofTasks(tenant, secret);
    return { secret };
  }

  private describe(row: WebhookRow): Webhook {
    const { name, tenant, events, disabled } = row;
    const { url, secret } = this.store.endpointOf(row);
    return { name, tenant, url, events, secret, disabled };
  }
}
