import { Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import {
  claimKeySchema,
  claimSchema,
  type KeyClaim,
  type ListQuery,
  nameListQuerySchema,
  type Page,
  pageOf,
  Refusal,
} from '#protocol';
import { Access, Audited, type Caller, CallerOf, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse, toPage } from '../../platform/index.js';
import { ClaimStore } from './claim-store.js';

@ApiTags('Claims')
@Controller('v1/claims')
export class ClaimsController {
  constructor(private readonly claims: ClaimStore) {}

  @Put(':key')
  @Access('submit', { admits: ['attempt'] })
  @DocumentedResponse("Claim a key for the task of the attempt's token", z.object({ won: z.boolean() }))
  async take(
    @CallerOf() { attempt }: Caller,
    @Param('key', { schema: claimKeySchema }) key: string,
    @Tenant() tenant: string,
  ): Promise<{ won: boolean }> {
    if (!attempt)
      throw new Refusal('forbidden', "A claim belongs to a task, so this needs an attempt's token.");
    return { won: await this.claims.take(tenant, key, attempt.taskId) };
  }

  @Get()
  @Access('read')
  @DocumentedResponse('List the keys that are taken', pageOf(claimSchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: nameListQuerySchema }) { tenant, cursor = '', limit }: ListQuery,
  ): Promise<Page<KeyClaim>> {
    return toPage(
      await this.claims.after(tenantFor(caller, tenant), cursor, limit + 1),
      limit,
      ({ key }) => key,
    );
  }

  @Get(':key')
  @Access('read')
  @DocumentedResponse('See who has a key', claimSchema)
  async read(
    @Param('key', { schema: claimKeySchema }) key: string,
    @Tenant() tenant: string,
  ): Promise<KeyClaim> {
    const claim = await this.claims.find(tenant, key);
    if (!claim) throw new Refusal('not_found', `In the tenant "${tenant}", nobody has claimed "${key}".`);
    return claim;
  }

  @Delete(':key')
  @HttpCode(204)
  @Access('admin')
  @Audited('claim.free')
  @ApiOperation({ summary: 'Free a key whose task has succeeded, so that its work can be done again' })
  async free(@Param('key', { schema: claimKeySchema }) key: string, @Tenant() tenant: string): Promise<void> {
    const { state, taskId } = await this.read(key, tenant);
    if (state === 'held')
      throw new Refusal(
        'conflict',
        `Task ${taskId} is still at work on "${key}". Cancel it to free the key.`,
      );
    await this.claims.free(tenant, key);
  }
}
