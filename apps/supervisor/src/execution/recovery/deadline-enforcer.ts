import { Injectable } from '@nestjs/common';
import { ANY_OVERDUE, TaskLifecycle, moveAtDeadline, type TaskRow, TaskScans } from '../../engine/index.js';
import { DutyScheduler, type Duty } from '../../platform/index.js';

const PAGE = 500;

/** Fails the tasks whose deadline has passed, whether they run or wait. */
@Injectable()
export class DeadlineEnforcer implements Duty {
  constructor(
    private readonly scans: TaskScans,
    private readonly lifecycle: TaskLifecycle,
    duties: DutyScheduler,
  ) {
    duties.every(250, this, { ifAny: ANY_OVERDUE });
  }

  async tick(): Promise<void> {
    let overdue: TaskRow[];
    do {
      overdue = await this.scans.overdue(PAGE);
      await Promise.all(
        overdue.map((task) => this.lifecycle.interrupt(task, moveAtDeadline(task.deadlineMs ?? 0))),
      );
    } while (overdue.length === PAGE);
  }
}
