import { Module } from '@nestjs/common';
import { TasksModule } from '../../engine/index.js';
import { ChannelsModule } from '../channels/index.js';
import { Board } from './board.js';
import { BoardController } from './board.controller.js';

@Module({
  imports: [ChannelsModule, TasksModule],
  controllers: [BoardController],
  providers: [Board],
  exports: [Board],
})
export class BoardModule {}
