import { Controller, Get, Res } from '@nestjs/common';
import { ApiOperation, ApiResponse, ApiTags } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import { type Readiness, readinessSchema } from '#protocol';
import { Access } from '../../access/index.js';
import { Broker, Database } from '../../platform/index.js';

@ApiTags('Operations')
@Controller()
export class HealthController {
  constructor(
    private readonly database: Database,
    private readonly broker: Broker,
  ) {}

  @Get('healthz')
  @Access('public')
  @ApiOperation({ summary: 'Whether the process is alive' })
  alive(): { status: 'alive' } {
    return { status: 'alive' };
  }

  // Without Redis it is degraded but ready: were every replica taken out of service, nothing would accept tasks.
  @Get('readyz')
  @Access('public')
  @ApiOperation({ summary: 'Whether tasks can be accepted, and whether they can run' })
  @ApiResponse({ status: 200, description: 'Tasks are accepted', standardSchema: readinessSchema })
  @ApiResponse({ status: 503, description: 'Postgres does not answer', standardSchema: readinessSchema })
  async ready(@Res() reply: FastifyReply): Promise<void> {
    const database = (await this.database.probe()) ? 'up' : 'down';
    const queue = (await this.broker.probe()) ? 'up' : 'down';
    const whenAccepting = queue === 'up' ? 'ready' : 'degraded';
    const readiness: Readiness = {
      status: database === 'up' ? whenAccepting : 'unavailable',
      database,
      queue,
    };
    reply.status(database === 'up' ? 200 : 503).send(readiness);
  }
}
