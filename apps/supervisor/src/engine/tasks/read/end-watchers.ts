import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { DutyScheduler, type Duty, Hints, Watchers } from '../../../platform/index.js';
import type { Charge } from '../../budgets/store/index.js';
import { TaskRow } from '../store/index.js';
import { TaskScans } from './task-scans.js';

/** All that a view needs of a task that has just changed state. */
export interface MovedTask {
  /** In its new state. */
  task: TaskRow;
  /** The output or the error, as JSON text. */
  result: string | undefined;
  /** Why the latest attempt ran where it did. */
  placement: string | null;
  /** What it spent on models, if it has ended. */
  spent: Charge | null;
  unreadSignals?: string[];
}

/**
 * Wakes the callers who wait for a task to end: on a hint, or failing that, by one poll for all of them. A chain is watched
 * by its first link's id, and ends when its last link does.
 */
@Injectable()
export class EndWatchers extends Watchers<MovedTask> implements Duty, BeforeApplicationShutdown {
  constructor(
    private readonly scans: TaskScans,
    private readonly hints: Hints,
    duties: DutyScheduler,
  ) {
    super();
    hints.on('final', (taskId) => this.wake(taskId));
    duties.every(500, this);
  }

  /** Callers on this replica are given the ending itself, which saves them a read. */
  announce(ended: MovedTask): void {
    const { id, chainId, continuedAs } = ended.task;
    if (continuedAs) return;
    this.wake(chainId ?? id, ended);
    this.hints.sendToOthers('final', chainId ?? id);
  }

  async tick(): Promise<void> {
    const taskIds = this.keys();
    if (taskIds.length === 0) return;
    for (const taskId of await this.scans.finishedAmong(taskIds)) this.wake(taskId);
  }

  beforeApplicationShutdown(): void {
    this.close();
  }
}
