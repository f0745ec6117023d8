import { Module } from '@nestjs/common';
import { ArtifactsModule } from '../artifacts/index.js';
import { ChannelsModule } from '../channels/index.js';
import { EventsModule } from '../events/index.js';
import { MemoryModule } from '../memory/index.js';
import { SchedulesModule } from '../schedules/index.js';
import { StepsModule } from '../steps/index.js';
import { TasksModule } from '../tasks/index.js';
import { Eraser } from './eraser.js';
import { Exporter } from './exporter.js';
import { PrivacyController } from './privacy.controller.js';
import { Retention } from './retention.js';
import { RoomNotes } from './room-notes.js';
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
