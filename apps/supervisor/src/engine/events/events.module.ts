import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { ChangesController } from './changes.controller.js';
import { EventStore } from './event-store.js';
import { EventStreams } from './event-streams.js';
import { EventsController } from './events.controller.js';
import { TenantWatchers } from './tenant-watchers.js';
import { TreeWatchers } from './tree-watchers.js';

@Module({
  imports: [TasksModule],
  controllers: [ChangesController, EventsController],
  providers: [EventStore, EventStreams, TenantWatchers, TreeWatchers],
  exports: [EventStore, TreeWatchers],
})
export class EventsModule {}
