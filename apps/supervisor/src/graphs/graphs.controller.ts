import { Body, Controller, Post, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type Graph, graphSchema, taskSchema } from '#protocol';
import { Access, type Caller, CallerOf, Tenant, tenantFor } from '../auth/index.js';
import { Answers } from '../http/index.js';
import {
  Idempotency,
  IDEMPOTENCY_KEY,
  idempotencyKeyOf,
  parentSpanOf,
  PREFER,
  TaskAnswers,
  TaskViews,
} from '../tasks/index.js';
import { GraphBuilder } from './graph-builder.js';

@ApiTags('Tasks')
@Controller('v1/graphs')
export class GraphsController {
  constructor(
    private readonly builder: GraphBuilder,
    private readonly idempotency: Idempotency,
    private readonly views: TaskViews,
    private readonly answers: TaskAnswers,
  ) {}

  @Post()
  @Access('submit')
  @Answers("Submit tasks that depend on each other; the root's output is theirs, by name", taskSchema, 202)
  @ApiHeader(PREFER)
  @ApiHeader(IDEMPOTENCY_KEY)
  async submit(
    @CallerOf() caller: Caller,
    @Body({ schema: graphSchema }) graph: Graph,
    @Tenant() askedTenant: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const tenant = tenantFor(caller, graph.tenant ?? askedTenant);
    const { id, replayed } = await this.idempotency.once(
      { tenant, key: idempotencyKeyOf(request), request: graph },
      (idempotency) => this.builder.build({ graph, tenant, idempotency, parentSpan: parentSpanOf(request) }),
    );
    await this.answers.submitted({ task: await this.views.read(id, tenant), replayed }, reply);
  }
}
