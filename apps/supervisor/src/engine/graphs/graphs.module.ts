import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { GraphBuilder } from './graph-builder.js';
import { GraphsController } from './graphs.controller.js';

@Module({
  imports: [TasksModule],
  controllers: [GraphsController],
  providers: [GraphBuilder],
  exports: [GraphBuilder],
})
export class GraphsModule {}
