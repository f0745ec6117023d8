import { Body, Controller, HttpCode, Param, Post } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import { type BulkRequest, bulkSchema, Refusal, type Task, taskSchema } from '#protocol';
import { Access, type Caller, CallerOf, Tenant, tenantFor } from '../auth/index.js';
import { Answers } from '../http/index.js';
import { Interventions } from './interventions.js';
import { Lineages } from './lineages.js';
import { TaskReads } from './task-reads.js';
import { TaskViews } from './task-views.js';

const countSchema = z.object({ count: z.int() });

// Any other task would spend outside the budgets of the attempt's own.
const ONLY_ITS_OWN = "An attempt's token may retry only a task that its own task started, and only by id.";

@ApiTags('Tasks')
@Controller('v1/tasks')
export class InterventionsController {
  constructor(
    private readonly interventions: Interventions,
    private readonly views: TaskViews,
    private readonly reads: TaskReads,
    private readonly lineages: Lineages,
  ) {}

  @Post(':id/cancel')
  @HttpCode(200)
  @Access('submit')
  @Answers('Cancel a task and its descendants, and abort their attempts', taskSchema)
  async cancel(@Param('id') id: string, @Tenant() tenant: string): Promise<Task> {
    await this.interventions.cancel(id, tenant);
    return this.views.read(id, tenant);
  }

  @Post(':id/retry')
  @HttpCode(200)
  @Access('submit')
  @Answers('Reopen a failed or cancelled root, keeping what succeeded', taskSchema)
  async retry(
    @CallerOf() { attempt }: Caller,
    @Param('id') id: string,
    @Tenant() tenant: string,
  ): Promise<Task> {
    if (attempt) {
      const { payers } = await this.lineages.of((await this.reads.get(id, tenant)).id);
      if (!payers.includes(attempt.taskId)) throw new Refusal('forbidden', ONLY_ITS_OWN);
    }
    await this.interventions.retry(id, tenant);
    return this.views.read(id, tenant);
  }

  @Post('cancel')
  @HttpCode(200)
  @Access('submit')
  @Answers('Cancel the tasks that match a filter', countSchema)
  async cancelAll(
    @CallerOf() caller: Caller,
    @Body({ schema: bulkSchema }) { filter }: BulkRequest,
    @Tenant() tenant: string,
  ): Promise<{ count: number }> {
    return {
      count: await this.interventions.cancelAll({
        ...filter,
        tenant: tenantFor(caller, filter.tenant ?? tenant),
      }),
    };
  }

  @Post('retry')
  @HttpCode(200)
  @Access('submit')
  @Answers('Reopen the failed or cancelled roots that match a filter', countSchema)
  async retryAll(
    @CallerOf() caller: Caller,
    @Body({ schema: bulkSchema }) { filter }: BulkRequest,
    @Tenant() tenant: string,
  ): Promise<{ count: number }> {
    if (caller.attempt) throw new Refusal('forbidden', ONLY_ITS_OWN);
    return {
      count: await this.interventions.retryAll({
        ...filter,
        tenant: tenantFor(caller, filter.tenant ?? tenant),
      }),
    };
  }
}
