import { Module } from '@nestjs/common';
import { MetricsModule } from '../metrics/index.js';
import { RegistryModule } from '../registry/index.js';
import { RoutingModule } from '../routing/index.js';
import { EndWatchers } from './end-watchers.js';
import { Lifecycle } from './lifecycle.js';
import { Payloads } from './payloads.js';
import { Submitter } from './submitter.js';
import { TaskReads } from './task-reads.js';
import { TaskScans } from './task-scans.js';
import { TaskViews } from './task-views.js';
import { TaskWrites } from './task-writes.js';
import { TasksController } from './tasks.controller.js';

const shared = [Lifecycle, Payloads, TaskReads, TaskScans, TaskViews, TaskWrites];

@Module({
  imports: [MetricsModule, RegistryModule, RoutingModule],
  controllers: [TasksController],
  providers: [...shared, EndWatchers, Submitter],
  exports: shared,
})
export class TasksModule {}
