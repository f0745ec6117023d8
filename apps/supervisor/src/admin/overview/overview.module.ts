import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { RegistryModule, Rollup } from '../../fleet/index.js';
import { ActivityReads } from './activity-reads.js';
import { Failures } from './failures.js';
import { Holdups } from './holdups.js';
import { OverviewController } from './overview.controller.js';

@Module({
  imports: [RegistryModule, TasksModule],
  controllers: [OverviewController],
  providers: [ActivityReads, Failures, Holdups, Rollup],
})
export class OverviewModule {}
