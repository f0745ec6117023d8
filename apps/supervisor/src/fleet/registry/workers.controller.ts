import { Controller, Get, Query } from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import {
  idSchema,
  type Page,
  pageOf,
  type PageQuery,
  pageQuerySchema,
  type Worker,
  workerSchema,
} from '#protocol';
import { Access } from '../../access/index.js';
import { DocumentedResponse, toPage } from '../../platform/index.js';
import { LoadStore, placementKey } from './load-store.js';
import { isolationOf, type Load, noLoad } from './placement.js';
import { WorkerStore } from './worker-store.js';
import type { WorkerRow } from './worker.entity.js';

const listQuerySchema = pageQuerySchema.extend({ cursor: idSchema.optional() });

function describe(row: WorkerRow, loads: Map<string, Load>): Worker {
  const agents = row.offers.map((offer) => {
    const { name, version, mode, slots, overflow, health, detail, restarts } = offer;
    const load = loads.get(placementKey(row.id, name)) ?? noLoad();
    const running = load.persistent + load.dynamic;
    return {
      name,
      version,
      mode,
      isolation: isolationOf(offer),
      slots,
      overflow,
      running,
      health,
      detail,
      restarts,
    };
  });
  return {
    id: row.id,
    name: row.name,
    pid: row.pid,
    cluster: row.offers[0]?.cluster ?? null,
    status: row.state,
    slots: agents.reduce((sum, agent) => sum + agent.slots, 0),
    running: agents.reduce((sum, agent) => sum + agent.running, 0),
    agents,
    startedAt: row.startedAt.toISOString(),
    seenAt: row.seenAt.toISOString(),
  };
}

@ApiTags('Agents')
@Controller('v1/workers')
export class WorkersController {
  constructor(
    private readonly workers: WorkerStore,
    private readonly loads: LoadStore,
  ) {}

  @Get()
  @Access('read')
  @DocumentedResponse(
    'List workers, newest first, with those that left in the last hour',
    pageOf(workerSchema),
  )
  async list(@Query({ schema: listQuerySchema }) { limit, cursor }: PageQuery): Promise<Page<Worker>> {
    const [rows, loads] = await Promise.all([
      this.workers.list({ limit: limit + 1, cursor }),
      this.loads.running(),
    ]);
    const workers = rows.map((row) => describe(row, loads));
    return toPage(workers, limit, ({ id }) => id);
  }
}
