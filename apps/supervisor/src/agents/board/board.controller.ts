import { Body, Controller, Delete, Get, HttpCode, Param, Put, Query, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiOperation, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import {
  type BoardEntry,
  boardEntrySchema,
  boardKeySchema,
  type BoardRequest,
  boardRequestSchema,
  type ListQuery,
  nameListQuerySchema,
  type Page,
  pageOf,
  Refusal,
} from '#protocol';
import {
  Access,
  assertAllowed,
  assertMayList,
  type Caller,
  CallerOf,
  Tenant,
  tenantFor,
} from '../../access/index.js';
import { IDEMPOTENCY_KEY } from '../../engine/index.js';
import { DocumentedResponse, headerOf } from '../../platform/index.js';
import { SenderResolver } from '../channels/index.js';
import { Board, type Condition } from './board.js';

const IF_MATCH = { name: 'If-Match', required: false, description: 'Only if the key still has this ETag' };
const IF_NONE_MATCH = {
  name: 'If-None-Match',
  required: false,
  description: '`*`: only if the key has no value',
};

/** Tells whether a header names a version. A proxy that compresses may have marked the tag as weak. */
function etagCondition(request: FastifyRequest, header: string): Condition | undefined {
  const text = headerOf(request, header.toLowerCase());
  if (text === undefined) return undefined;
  const tags = text.split(',').map((tag) => tag.trim().replace(/^(?:W\/)?"(.*)"$/, '$1'));
  if (!tags.every((tag) => /^(\*|\d+)$/.test(tag))) {
    throw new Refusal('invalid_request', `${header}: must be an ETag such as "3", or *`);
  }
  return (version) => version !== undefined && (tags.includes('*') || tags.includes(String(version)));
}

function conditionOf(request: FastifyRequest): Condition {
  const [wanted, unwanted] = [etagCondition(request, 'If-Match'), etagCondition(request, 'If-None-Match')];
  return (version) => (wanted?.(version) ?? true) && !unwanted?.(version);
}

function sendEntry(reply: FastifyReply, entry: BoardEntry): void {
  reply.header('etag', `"${entry.version}"`).send(entry);
}

@ApiTags('Board')
@Controller('v1/board')
export class BoardController {
  constructor(
    private readonly board: Board,
    private readonly senderResolver: SenderResolver,
  ) {}

  @Get()
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("List the board's values, by key", pageOf(boardEntrySchema))
  list(
    @CallerOf() caller: Caller,
    @Query({ schema: nameListQuerySchema }) query: ListQuery,
  ): Promise<Page<BoardEntry>> {
    assertMayList(caller, 'board');
    return this.board.list(tenantFor(caller, query.tenant), query);
  }

  @Get(':key')
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse('Read a value', boardEntrySchema)
  async read(
    @CallerOf() caller: Caller,
    @Param('key', { schema: boardKeySchema }) key: string,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    assertAllowed(caller, 'board', key);
    sendEntry(reply, await this.board.read(tenant, key));
  }

  @Put(':key')
  @Access('submit', { admits: ['attempt'] })
  @DocumentedResponse('Write a value, and publish the change on `board.KEY`', boardEntrySchema)
  @ApiHeader(IF_MATCH)
  @ApiHeader(IF_NONE_MATCH)
  @ApiHeader(IDEMPOTENCY_KEY)
  async write(
    @CallerOf() caller: Caller,
    @Param('key', { schema: boardKeySchema }) key: string,
    @Body({ schema: boardRequestSchema }) body: BoardRequest,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    assertAllowed(caller, 'board', key);
    const { request } = reply;
    const sender = await this.senderResolver.of(caller, tenantFor(caller, body.tenant ?? tenant), request);
    sendEntry(reply, await this.board.write(sender, key, body.value, conditionOf(request)));
  }

  @Delete(':key')
  @HttpCode(204)
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: 'Delete a value, and publish that on `board.KEY`' })
  @ApiHeader(IF_MATCH)
  async erase(
    @CallerOf() caller: Caller,
    @Param('key', { schema: boardKeySchema }) key: string,
    @Tenant() tenant: string,
    @Req() request: FastifyRequest,
  ): Promise<void> {
    assertAllowed(caller, 'board', key);
    await this.board.erase(await this.senderResolver.of(caller, tenant, request), key, conditionOf(request));
  }
}
