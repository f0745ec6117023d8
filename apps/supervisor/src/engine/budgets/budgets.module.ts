import { Module } from '@nestjs/common';
import { TasksModule } from '../tasks/index.js';
import { BudgetWaker } from './budget-waker.js';
import { BudgetsController } from './budgets.controller.js';
import { Ceilings } from './ceilings.js';
import { Exhaustion } from './exhaustion.js';
import { Holds } from './holds.js';
import { Payers } from './payers.js';
import { UsageController } from './usage.controller.js';

const shared = [BudgetWaker, Ceilings, Exhaustion, Holds, Payers];

@Module({
  imports: [TasksModule],
  controllers: [BudgetsController, UsageController],
  providers: shared,
  exports: shared,
})
export class BudgetsModule {}
