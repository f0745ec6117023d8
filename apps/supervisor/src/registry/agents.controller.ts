import { Controller, Get, HttpCode, Param, Post, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { z } from 'zod';
import {
  type Agent,
  agentSchema,
  type Page,
  pageOf,
  pageQueryShape,
  Refusal,
  type TenantQuery,
  tenantQuerySchema,
} from '#protocol';
import { Access, type Caller, CallerOf, tenantFor } from '../auth/index.js';
import { Answers, toPage } from '../http/index.js';
import { Catalog, type KnownAgent } from './catalog.js';
import { Fleet } from './fleet.js';
import { LoadStore } from './load-store.js';
import { isHealthy, runningOf, slotsOf, sumOf } from './placement.js';

const listQuerySchema = tenantQuerySchema.extend(pageQueryShape);

@ApiTags('Agents')
@Controller('v1/agents')
export class AgentsController {
  constructor(
    private readonly catalog: Catalog,
    private readonly fleet: Fleet,
    private readonly loads: LoadStore,
  ) {}

  @Get()
  @Access('read')
  @Answers('List agents, by name', pageOf(agentSchema))
  async list(
    @CallerOf() caller: Caller,
    @Query({ schema: listQuerySchema }) query: z.output<typeof listQuerySchema>,
  ): Promise<Page<Agent>> {
    await this.catalog.refresh();
    const rest = this.catalog.all().filter(({ manifest }) => manifest.name > (query.cursor ?? ''));
    const agents = await this.describe(rest.slice(0, query.limit + 1), tenantFor(caller, query.tenant));
    return toPage(agents, query.limit, ({ name }) => name);
  }

  @Get(':name')
  @Access('read')
  @Answers('Read an agent', agentSchema)
  async read(
    @CallerOf() caller: Caller,
    @Param('name') name: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<Agent | undefined> {
    const [agent] = await this.describe([await this.find(name)], tenantFor(caller, query.tenant));
    return agent;
  }

  @Post(':name/pause')
  @HttpCode(200)
  @Access('admin')
  @Answers('Start no more of its tasks; those that run carry on', agentSchema)
  async pause(
    @CallerOf() caller: Caller,
    @Param('name') name: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<Agent | undefined> {
    await this.find(name);
    await this.catalog.setPaused(name, true);
    return this.read(caller, name, query);
  }

  @Post(':name/resume')
  @HttpCode(200)
  @Access('admin')
  @Answers('Start its tasks again', agentSchema)
  async resume(
    @CallerOf() caller: Caller,
    @Param('name') name: string,
    @Query({ schema: tenantQuerySchema }) query: TenantQuery,
  ): Promise<Agent | undefined> {
    await this.find(name);
    await this.catalog.setPaused(name, false);
    return this.read(caller, name, query);
  }

  private async find(name: string): Promise<KnownAgent> {
    await this.catalog.refresh();
    const agent = this.catalog.get(name);
    if (!agent) throw new Refusal('not_found', this.catalog.describeUnknown(name));
    return agent;
  }

  private async describe(agents: KnownAgent[], tenant: string): Promise<Agent[]> {
    const names = agents.map(({ manifest }) => manifest.name);
    const [backlog] = await Promise.all([this.loads.queued(names, tenant), this.fleet.refresh()]);
    return agents.map(({ manifest, paused }) => {
      const { name, description, mode, capabilities, version } = manifest;
      const placements = this.fleet.placements(name);
      const healthy = placements.filter(isHealthy);
      const presence = healthy.length > 0 ? 'online' : 'offline';
      return {
        name,
        description,
        mode,
        capabilities,
        version,
        status: paused ? 'paused' : presence,
        input: manifest.input ?? null,
        output: manifest.output ?? null,
        workers: healthy.length,
        slots: sumOf(healthy, slotsOf),
        running: sumOf(placements, runningOf),
        backlog: backlog.get(name) ?? 0,
      };
    });
  }
}
