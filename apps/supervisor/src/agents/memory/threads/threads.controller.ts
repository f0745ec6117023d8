import { Body, Controller, Get, HttpCode, Param, Post, Put } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import {
  type AppendRequest,
  appendSchema,
  type ConsolidationResult,
  consolidationResultSchema,
  type ConsolidationWork,
  consolidationWorkSchema,
  contextRequestSchema,
  idSchema,
  type Memory,
  type MemoryContext,
  memoryContextSchema,
  memorySchema,
} from '#protocol';
import { Access, type Caller, CallerOf, Tenant } from '../../../access/index.js';
import { DocumentedResponse } from '../../../platform/index.js';
import { MemoryAuthorizer } from '../memory-authorizer.js';
import { ConsolidationService } from './consolidation-service.js';
import { ThreadMemory } from './thread-memory.js';

/** Routes for an attempt's token, whose task says which thread and subject are meant. */
@ApiTags('Memory')
@Controller('v1')
export class ThreadsController {
  constructor(
    private readonly authorizer: MemoryAuthorizer,
    private readonly threads: ThreadMemory,
    private readonly consolidations: ConsolidationService,
  ) {}

  @Post('agents/:name/memories/context')
  @HttpCode(200)
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse(
    "For an attempt: its thread's summary and window, and the memories that a query recalls",
    memoryContextSchema,
  )
  async context(
    @CallerOf() caller: Caller,
    @Param('name') agent: string,
    @Body({ schema: contextRequestSchema }) { query }: { query?: string },
  ): Promise<MemoryContext> {
    return this.threads.context(await this.authorizer.forReading({ caller, agent }), query);
  }

  @Post('agents/:name/memories/messages')
  @Access('submit', { admits: ['attempt'] })
  @DocumentedResponse(
    'For an attempt: add messages to its thread',
    z.object({ items: z.array(memorySchema) }),
    201,
  )
  async append(
    @CallerOf() caller: Caller,
    @Param('name') agent: string,
    @Body({ schema: appendSchema }) request: AppendRequest,
  ): Promise<{ items: Memory[] }> {
    return { items: await this.threads.append(await this.authorizer.forWriting({ caller, agent }), request) };
  }

  @Get('consolidations/:id')
  @Access('read', { admits: ['attempt'] })
  @DocumentedResponse("For a consolidation's task: the messages to summarise", consolidationWorkSchema)
  work(
    @CallerOf() caller: Caller,
    @Param('id', { schema: idSchema }) id: string,
    @Tenant() tenant: string,
  ): Promise<ConsolidationWork> {
    return this.consolidations.work(caller, { id, tenant });
  }

  @Put('consolidations/:id')
  @HttpCode(204)
  @Access('submit', { admits: ['attempt'] })
  @ApiOperation({ summary: "For a consolidation's task: store the summary and the facts" })
  conclude(
    @CallerOf() caller: Caller,
    @Param('id', { schema: idSchema }) id: string,
    @Body({ schema: consolidationResultSchema }) result: ConsolidationResult,
    @Tenant() tenant: string,
  ): Promise<void> {
    return this.consolidations.conclude(caller, { id, tenant }, result);
  }
}
