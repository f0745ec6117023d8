import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { EventsModule } from './events.module.js';
import { TimelineStore } from './timeline-store.js';
import { TimelinesController } from './timelines.controller.js';

@Module({
  imports: [EventsModule, TasksModule],
  controllers: [TimelinesController],
  providers: [TimelineStore],
})
export class TimelinesModule {}
