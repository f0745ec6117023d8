import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { BullBoardRoutes } from './bull-board.routes.js';

@Module({ imports: [RegistryModule, TasksModule], providers: [BullBoardRoutes] })
export class BullBoardModule {}
