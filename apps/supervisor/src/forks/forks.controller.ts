import { Body, Controller, Param, Post, Req, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply, FastifyRequest } from 'fastify';
import { type ForkRequest, forkSchema, taskSchema } from '#protocol';
import { Access, Tenant } from '../auth/index.js';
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
import { Forker } from './forker.js';

@ApiTags('Tasks')
@Controller('v1/tasks')
export class ForksController {
  constructor(
    private readonly forker: Forker,
    private readonly idempotency: Idempotency,
    private readonly views: TaskViews,
    private readonly answers: TaskAnswers,
  ) {}

  @Post(':id/fork')
  @Access('submit')
  @Answers('Start a new root that keeps the steps before `fromStep`', taskSchema, 202)
  @ApiHeader(PREFER)
  @ApiHeader(IDEMPOTENCY_KEY)
  async fork(
    @Param('id') originId: string,
    @Body({ schema: forkSchema }) fork: ForkRequest,
    @Tenant() tenant: string,
    @Req() request: FastifyRequest,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const asked = { ...fork, originId, tenant };
    const { id, replayed } = await this.idempotency.once(
      { tenant, key: idempotencyKeyOf(request), request: asked },
      (idempotency) => this.forker.fork({ ...asked, idempotency, parentSpan: parentSpanOf(request) }),
    );
    await this.answers.submitted({ task: await this.views.read(id, tenant), replayed }, reply);
  }
}
