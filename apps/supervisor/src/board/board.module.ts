import { Module } from '@nestjs/common';
import { ChannelsModule } from '../channels/index.js';
import { TasksModule } from '../tasks/index.js';
import { BoardController } from './board.controller.js';
import { Board } from './board.js';

@Module({
  imports: [ChannelsModule, TasksModule],
  controllers: [BoardController],
  providers: [Board],
  exports: [Board],
})
export class BoardModule {}
