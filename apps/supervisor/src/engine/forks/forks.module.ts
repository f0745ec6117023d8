import { Module } from '@nestjs/common';
import { BudgetsModule } from '../budgets/index.js';
import { GraphsModule } from '../graphs/index.js';
import { StepsModule } from '../steps/index.js';
import { TasksModule } from '../tasks/index.js';
import { Forker } from './forker.js';
import { ForksController } from './forks.controller.js';

@Module({
  imports: [BudgetsModule, GraphsModule, StepsModule, TasksModule],
  controllers: [ForksController],
  providers: [Forker],
})
export class ForksModule {}
