import { Body, Controller, Post, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Graph, graphSchema, taskSchema } from '#protocol';
import { Access, type Caller, CallerOf, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { IDEMPOTENCY_KEY, PREFER, TaskResponder } from '../tasks/index.js';
import { GraphBuilder } from './graph-builder.js';

@ApiTags('Tasks')
@Controller('v1/graphs')
export class GraphsController {
  constructor(
    private readonly builder: GraphBuilder,
    private readonly responder: TaskResponder,
  ) {}

  @Post()
  @Access('submit', { admits: ['attempt', 'agents'] })
  @DocumentedResponse(
    "Submit tasks that depend on each other; the root's output is theirs, by name",
    taskSchema,
    202,
  )
  @ApiHeader(PREFER)
  @ApiHeader(IDEMPOTENCY_KEY)
  async submit(
    @CallerOf() caller: Caller,
    @Body({ schema: graphSchema }) graph: Graph,
    @Tenant() askedTenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const tenant = tenantFor(caller, graph.tenant ?? askedTenant);
    await this.responder.created({ tenant, body: graph }, reply, (context) =>
      this.builder.build({ graph, tenant, ...context }),
    );
  }
}
