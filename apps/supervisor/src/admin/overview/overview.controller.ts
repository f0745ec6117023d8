import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  type Activity,
  activitySchema,
  type Attention,
  attentionSchema,
  type RangeQuery,
  rangeQuerySchema,
} from '#protocol';
import { Access, type Caller, CallerOf, tenantFor } from '../../access/index.js';
import { DocumentedResponse } from '../../platform/index.js';
import { ActivityReads } from './activity-reads.js';
import { BlockedTaskReads } from './blocked-task-reads.js';
import { FailureGrouper } from './failure-grouper.js';

@ApiTags('Overview')
@Controller('v1')
export class OverviewController {
  constructor(
    private readonly reads: ActivityReads,
    private readonly blocked: BlockedTaskReads,
    private readonly failures: FailureGrouper,
  ) {}

  @Get('activity')
  @Access('read')
  @DocumentedResponse("Read a tenant's throughput, backlog, wait and spend over time", activitySchema)
  activity(
    @CallerOf() caller: Caller,
    @Query({ schema: rangeQuerySchema }) query: RangeQuery,
  ): Promise<Activity> {
    return this.reads.of(tenantFor(caller, query.tenant), query.range);
  }

  @Get('attention')
  @Access('read')
  @DocumentedResponse(
    'Read what needs a person: approvals, spent budgets, stalled agents, stuck tasks and undos, and failures',
    attentionSchema,
  )
  async attention(
    @CallerOf() caller: Caller,
    @Query({ schema: rangeQuerySchema }) query: RangeQuery,
  ): Promise<Attention> {
    const tenant = tenantFor(caller, query.tenant);
    const [approvals, budgets, agents, stuck, failures] = await Promise.all([
      this.blocked.approvals(tenant),
      this.blocked.budgets(tenant),
      this.blocked.agents(tenant),
      this.blocked.stuck(tenant),
      this.failures.grouped(tenant, query.range),
    ]);
    return { approvals, budgets, agents, ...stuck, ...failures };
  }
}
