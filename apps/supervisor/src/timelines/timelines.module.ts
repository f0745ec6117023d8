import { Module } from '@nestjs/common';
import { EventsModule } from '../events/index.js';
import { TasksModule } from '../tasks/index.js';
import { TimelineStore } from './timeline-store.js';
import { TimelinesController } from './timelines.controller.js';

@Module({
  imports: [EventsModule, TasksModule],
  controllers: [TimelinesController],
  providers: [TimelineStore],
})
export class TimelinesModule {}
