import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { EventStore } from './event-store.js';
import { EventStreams } from './event-streams.js';
import { EventsController } from './events.controller.js';
import { TreeWatchers } from './tree-watchers.js';

@Module({
  imports: [TasksModule],
  controllers: [EventsController],
  providers: [EventStore, EventStreams, TreeWatchers],
})
export class EventsModule {}
