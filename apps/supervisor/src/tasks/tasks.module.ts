import { Module } from '@nestjs/common';
import { MetricsModule } from '../metrics/index.js';
import { RegistryModule } from '../registry/index.js';
import { RoutingModule } from '../routing/index.js';
import { Backlog } from './backlog.js';
import { Drafter } from './drafter.js';
import { EndWatchers } from './end-watchers.js';
import { Idempotency } from './idempotency.js';
import { InterventionsController } from './interventions.controller.js';
import { Interventions } from './interventions.js';
import { Lifecycle } from './lifecycle.js';
import { Lineages } from './lineages.js';
import { Payloads } from './payloads.js';
import { Pressure } from './pressure.js';
import { Submitter } from './submitter.js';
import { TaskAnswers } from './task-answers.js';
import { TaskReads } from './task-reads.js';
import { TaskScans } from './task-scans.js';
import { TaskSearch } from './task-search.js';
import { TaskViews } from './task-views.js';
import { TaskWrites } from './task-writes.js';
import { TasksController } from './tasks.controller.js';
import { Aftermath } from './tree/aftermath.js';
import { Trees } from './tree/trees.js';

const shared = [
  Backlog,
  Drafter,
  EndWatchers,
  Idempotency,
  Interventions,
  Lifecycle,
  Lineages,
  Payloads,
  Submitter,
  TaskAnswers,
  TaskReads,
  TaskScans,
  TaskSearch,
  TaskViews,
  TaskWrites,
  Trees,
];

@Module({
  imports: [MetricsModule, RegistryModule, RoutingModule],
  controllers: [TasksController, InterventionsController],
  providers: [...shared, Aftermath, Pressure],
  exports: shared,
})
export class TasksModule {}
