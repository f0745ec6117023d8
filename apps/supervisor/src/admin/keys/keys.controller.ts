import { Body, Controller, Delete, Get, Header, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type Identity,
  identitySchema,
  idListQuerySchema,
  type Key,
  keyRequestSchema,
  keySchema,
  type ListQuery,
  type NewKey,
  newKeySchema,
  type Page,
  pageOf,
  type ParsedKeyRequest,
  type TenantQuery,
  tenantQuerySchema,
} from '#protocol';
import { parseRequest } from '#validation/parse';
import { Access, type Caller, CallerOf, EVERY_BINDING } from '../../access/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { KeyService } from './key-service.js';

@ApiTags('Keys')
@Controller('v1')
export class KeysController {
  constructor(private readonly keys: KeyService) {}

  @Get('me')
  @Access('any', { admits: EVERY_BINDING })
  @DocumentedResponse("Read what the caller's key may do", identitySchema)
  me(@CallerOf() { name, scopes, tenant, agents, task, room, attempt }: Caller): Identity {
    return {
      name,
      scopes,
      tenant,
      agents: agents ?? null,
      task: attempt?.taskId ?? task ?? null,
      room: room ?? null,
    };
  }

  @Post('keys')
  @Access('admin')
  @Header('cache-control', 'no-store')
  @DocumentedResponse('Make a key. Only its hash is kept', newKeySchema, 201)
  create(
    @CallerOf() caller: Caller,
    @Body({ schema: keyRequestSchema }) request: ParsedKeyRequest,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<NewKey> {
    return this.keys.create(caller, parseRequest(keyRequestSchema, { ...query, ...request }));
  }

  @Get('keys')
  @Access('admin')
  @DocumentedResponse('List keys, newest first', pageOf(keySchema))
  list(
    @CallerOf() caller: Caller,
    @Query({ schema: idListQuerySchema }) query: ListQuery,
  ): Promise<Page<Key>> {
    return this.keys.list(caller, query);
  }

  @Delete('keys/:id')
  @HttpCode(204)
  @Access('admin')
  @ApiOperation({ summary: 'Revoke a key, and close its streams and sockets' })
  revoke(
    @CallerOf() caller: Caller,
    @Param('id') id: string,
    @Query({ schema: tenantQuerySchema }) { tenant }: TenantQuery,
  ): Promise<void> {
    return this.keys.revoke(caller, id, tenant);
  }
}
