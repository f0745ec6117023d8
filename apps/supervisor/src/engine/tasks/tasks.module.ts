import { Module } from '@nestjs/common';
import { MetricsModule, RegistryModule, RoutingModule } from '../../fleet/index.js';
import { InterventionsController } from './interventions.controller.js';
import { EndWatchers, Lineages, TaskReads, TaskScans, TaskSearch, TaskViews } from './read/index.js';
import { Aftermath, Interventions, Lifecycle, TaskWrites, Trees } from './state/index.js';
import { Payloads } from './store/index.js';
import { Backlog, Drafter, Idempotency, Pressure, Submitter } from './submit/index.js';
import { TaskAnswers } from './task-answers.js';
import { TasksController } from './tasks.controller.js';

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
