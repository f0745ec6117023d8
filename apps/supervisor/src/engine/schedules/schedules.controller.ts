import { Body, Controller, Delete, Get, HttpCode, Param, Put, Query } from '@nestjs/common';
import { ApiOperation, ApiTags } from '@nestjs/swagger';
import {
  type ListQuery,
  nameListQuerySchema,
  nameSchema,
  type Page,
  pageOf,
  Refusal,
  type Schedule,
  type ScheduleDefinition,
  scheduleRequestSchema,
  scheduleSchema,
} from '#protocol';
import { timingIssues } from '#validation/timing';
import { Access, Audited, type Caller, CallerOf, hasScope, Tenant, tenantFor } from '../../access/index.js';
import { DocumentedResponse, toPage } from '../../platform/index.js';
import { TaskFactory } from '../tasks/submit/index.js';
import { ScheduleStore } from './schedule-store.js';
import type { ScheduleRow } from './schedule.entity.js';
import { ticksFrom } from './ticks.js';

const TICKS_SHOWN = 5;

@ApiTags('Schedules')
@Controller('v1/schedules')
export class SchedulesController {
  constructor(
    private readonly store: ScheduleStore,
    private readonly factory: TaskFactory,
  ) {}

  // Not `submit`: a schedule outlives any attempt, and is under no budget.
  @Put(':name')
  @Access('admin')
  @Audited('schedule.put')
  @DocumentedResponse('Create or replace a schedule', scheduleSchema)
  async put(
    @CallerOf() caller: Caller,
    @Param('name', { schema: nameSchema }) name: string,
    @Body({ schema: scheduleRequestSchema }) definition: ScheduleDefinition,
    @Tenant() askedTenant: string,
  ): Promise<Schedule> {
    const { task } = definition;
    const tenant = tenantFor(caller, definition.tenant ?? task.tenant ?? askedTenant);
    if (task.tenant && task.tenant !== tenant)
      throw new Refusal('invalid_request', "task.tenant: must be the schedule's");
    const issues = timingIssues(definition);
    if (issues.length > 0) throw Refusal.of('invalid_request', issues);
    await this.factory.check({ ...task, tenant, place: 'task.' });
    return this.describe(await this.store.put(tenant, name, { ...definition, tenant }), caller);
  }

  @Get()
  @Access('read')
  @DocumentedResponse('List schedules, by name', pageOf(scheduleSchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: nameListQuerySchema }) { tenant, cursor, limit }: ListQuery,
  ): Promise<Page<Schedule>> {
    const rows = await this.store.list(tenantFor(caller, tenant), { cursor, limit: limit + 1 });
    return toPage(
      rows.map((row) => this.describe(row, caller)),
      limit,
      ({ name }) => name,
    );
  }

  @Get(':name')
  @Access('read')
  @DocumentedResponse('Read a schedule', scheduleSchema)
  async read(
    @CallerOf() caller: Caller,
    @Param('name', { schema: nameSchema }) name: string,
    @Tenant() tenant: string,
  ): Promise<Schedule> {
    return this.describe(await this.get(tenant, name), caller);
  }

  @Delete(':name')
  @HttpCode(204)
  @Access('admin')
  @Audited('schedule.delete')
  @ApiOperation({ summary: 'Delete a schedule; its tasks carry on' })
  async remove(@Param('name', { schema: nameSchema }) name: string, @Tenant() tenant: string): Promise<void> {
    await this.get(tenant, name);
    await this.store.remove(tenant, name);
  }

  private async get(tenant: string, name: string): Promise<ScheduleRow> {
    const row = await this.store.find(tenant, name);
    if (!row) throw new Refusal('not_found', `The tenant "${tenant}" has no schedule "${name}".`);
    return row;
  }

  private describe(row: ScheduleRow, caller: Caller): Schedule {
    const { name, tenant, nextAt, lastTaskId, lastError } = row;
    const definition = this.store.definitionOf(row);
    const { cron = null, timezone, every = null, overlap, catchUp } = definition;
    // A webhook's URL often holds a token.
    const task = hasScope(caller, 'admin') ? definition.task : { ...definition.task, webhook: undefined };
    const next = ticksFrom(definition, nextAt.getTime(), TICKS_SHOWN).map((tick) =>
      new Date(tick).toISOString(),
    );
    return { name, tenant, cron, timezone, every, task, overlap, catchUp, next, lastTaskId, lastError };
  }
}
