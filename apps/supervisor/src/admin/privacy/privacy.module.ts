import { Module } from '@nestjs/common';
import { ChannelsModule, MemoryModule, RoomNotes } from '../../agents/index.js';
import {
  ArtifactsModule,
  EventsModule,
  SchedulesModule,
  StepsModule,
  TasksModule,
} from '../../engine/index.js';
import { Eraser } from './eraser.js';
import { Exporter } from './exporter.js';
import { PrivacyController } from './privacy.controller.js';
import { Retention } from './retention.js';
import { SubjectRecords } from './subject-records.js';
import { TaskRecords } from './task-records.js';
import { TreeRemoval } from './tree-removal.js';

@Module({
  imports: [
    ArtifactsModule,
    ChannelsModule,
    EventsModule,
    MemoryModule,
    SchedulesModule,
    StepsModule,
    TasksModule,
  ],
  controllers: [PrivacyController],
  providers: [Eraser, Exporter, Retention, RoomNotes, SubjectRecords, TaskRecords, TreeRemoval],
})
export class PrivacyModule {}
