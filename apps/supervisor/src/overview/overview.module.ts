import { Module } from '@nestjs/common';
import { RegistryModule } from '../registry/index.js';
import { TasksModule } from '../tasks/index.js';
import { ActivityReads } from './activity-reads.js';
import { Failures } from './failures.js';
import { Holdups } from './holdups.js';
import { OverviewController } from './overview.controller.js';
import { Rollup } from './rollup.js';

@Module({
  imports: [RegistryModule, TasksModule],
  controllers: [OverviewController],
  providers: [ActivityReads, Failures, Holdups, Rollup],
})
export class OverviewModule {}
