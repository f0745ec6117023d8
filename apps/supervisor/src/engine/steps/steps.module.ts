import { Module } from '@nestjs/common';
import { AuthModule } from '../../access/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { BudgetsModule } from '../budgets/index.js';
import { TasksModule } from '../tasks/index.js';
import { Approvals } from './approvals.js';
import { ApprovalsController } from './approvals.controller.js';
import { ChildPlanner } from './child-planner.js';
import { Signals } from './signals.js';
import { StepReads } from './step-reads.js';
import { StepsController } from './steps.controller.js';
import { Timers } from './timers.js';
import { WaitOpener } from './wait-opener.js';

@Module({
  imports: [AuthModule, RegistryModule, BudgetsModule, TasksModule],
  controllers: [ApprovalsController, StepsController],
  providers: [Approvals, ChildPlanner, Signals, StepReads, Timers, WaitOpener],
  exports: [Approvals, StepReads, WaitOpener],
})
export class StepsModule {}
