import { Module } from '@nestjs/common';
import { RegistryModule } from '../registry/index.js';
import { TasksModule } from '../tasks/index.js';
import { BullBoardRoutes } from './bull-board.routes.js';

@Module({ imports: [RegistryModule, TasksModule], providers: [BullBoardRoutes] })
export class BullBoardModule {}
