import { BullModule } from '@nestjs/bullmq';
import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { RegistryModule } from '../registry/index.js';
import { Statistics } from './statistics.js';
import { UPKEEP_QUEUE, UpkeepProcessor } from './upkeep.processor.js';
import { UpkeepSchedule } from './upkeep-schedule.js';

@Module({
  imports: [
    BullModule.registerQueue({ name: UPKEEP_QUEUE, forceDisconnectOnShutdown: false }),
    ArtifactsModule,
    RegistryModule,
  ],
  providers: [Statistics, UpkeepProcessor, UpkeepSchedule],
})
export class UpkeepModule {}
