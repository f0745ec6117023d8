import { Module } from '@nestjs/common';
import { RegistryModule } from '../registry/index.js';
import { FleetGauges } from './fleet-gauges.js';
import { MetricsController } from './metrics.controller.js';
import { Metrics } from './metrics.js';
import { TaskCounts } from './task-counts.js';

@Module({
  imports: [RegistryModule],
  controllers: [MetricsController],
  providers: [Metrics, FleetGauges, TaskCounts],
  exports: [Metrics],
})
export class MetricsModule {}
