import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { ScheduleStore } from './schedule-store.js';
import { SchedulesController } from './schedules.controller.js';
import { Ticker } from './ticker.js';

@Module({
  imports: [TasksModule],
  controllers: [SchedulesController],
  providers: [ScheduleStore, Ticker],
  exports: [ScheduleStore],
})
export class SchedulesModule {}
