import { Module } from '@nestjs/common';
import { AccessModule } from '../access/index.js';
import { ActivityRollup } from './metrics/activity-rollup.js';
import { FleetGauges } from './metrics/fleet-gauges.js';
import { Metrics } from './metrics/metrics.js';
import { MetricsController } from './metrics/metrics.controller.js';
import { StuckTaskReads } from './metrics/stuck-task-reads.js';
import { TaskStateCounts } from './metrics/task-state-counts.js';
import { AgentStore } from './registry/agent-store.js';
import { AgentsController } from './registry/agents.controller.js';
import { Catalog } from './registry/catalog.js';
import { Fleet } from './registry/fleet.js';
import { JobFleet } from './registry/job-fleet.js';
import { LoadStore } from './registry/load-store.js';
import { WorkerStore } from './registry/worker-store.js';
import { WorkersController } from './registry/workers.controller.js';
import { Router } from './routing/router.js';

@Module({
  imports: [AccessModule],
  controllers: [AgentsController, WorkersController, MetricsController],
  providers: [
    // registry
    AgentStore,
    Catalog,
    Fleet,
    JobFleet,
    LoadStore,
    WorkerStore,
    // routing
    Router,
    // metrics
    FleetGauges,
    Metrics,
    ActivityRollup,
    StuckTaskReads,
    TaskStateCounts,
  ],
  exports: [AgentStore, Catalog, Fleet, JobFleet, Metrics, Router, StuckTaskReads, WorkerStore],
})
export class FleetModule {}
