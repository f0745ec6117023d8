import { BullModule } from '@nestjs/bullmq';
import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../../../engine/index.js';
import { RegistryModule } from '../../../fleet/index.js';
import { Statistics } from './statistics.js';
import { UpkeepSchedule } from './upkeep-schedule.js';
import { UPKEEP_QUEUE, UpkeepProcessor } from './upkeep.processor.js';

@Module({
  imports: [
    BullModule.registerQueue({ name: UPKEEP_QUEUE, forceDisconnectOnShutdown: false }),
    ArtifactsModule,
    RegistryModule,
  ],
  providers: [Statistics, UpkeepProcessor, UpkeepSchedule],
})
export class UpkeepModule {}
