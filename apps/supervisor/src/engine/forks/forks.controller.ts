import { Body, Controller, Param, Post, Res } from '@nestjs/common';
import { ApiHeader, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type ForkRequest, forkSchema, taskSchema } from '#protocol';
import { Access, Tenant } from '../../access/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { IDEMPOTENCY_KEY, PREFER, TaskResponder } from '../tasks/index.js';
import { Forker } from './forker.js';

@ApiTags('Tasks')
@Controller('v1/tasks')
export class ForksController {
  constructor(
    private readonly forker: Forker,
    private readonly responder: TaskResponder,
  ) {}

  @Post(':id/fork')
  @Access('submit', { admits: ['attempt', 'agents'] })
  @DocumentedResponse('Start a new root that keeps the steps before `fromStep`', taskSchema, 202)
  @ApiHeader(PREFER)
  @ApiHeader(IDEMPOTENCY_KEY)
  async fork(
    @Param('id') originId: string,
    @Body({ schema: forkSchema }) fork: ForkRequest,
    @Tenant() tenant: string,
    @Res() reply: FastifyReply,
  ): Promise<void> {
    const body = { ...fork, originId, tenant };
    await this.responder.created({ tenant, body }, reply, (context) =>
      this.forker.fork({ ...body, ...context }),
    );
  }
}
