import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';
import { advanceThroughGates } from '../../gates/store/index.js';
import { END_LINGERING, END_POSTPONEMENT, type TaskRow, UNBLOCKED_POSTPONED } from '../store/index.js';
import { TreeTransactions } from './tree-transactions.js';

const PAGE = 1000;

/** Ends what keeps a retry or an undo from overlapping with the work before it. */
@Injectable()
export class Postponements {
  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
  ) {}

  /** The step functions of these attempts have ended, or their process is gone. */
  async noteStopped(attempts: Pick<TaskRow, 'id' | 'rootId' | 'attempt'>[]): Promise<void> {
    if (attempts.length === 0) return;
    await this.trees.run(async (tx) => {
      await tx.lock(attempts.map(({ rootId }) => rootId));
      await tx.sql.run(END_LINGERING, [attempts.map(({ id }) => id), attempts.map(({ attempt }) => attempt)]);
    });
  }

  /** Gives a job to each postponed task that nothing blocks any more, once it holds its gates. */
  async releaseUnblocked(): Promise<void> {
    for (;;) {
      const tasks = await this.database.run<Pick<TaskRow, 'id' | 'rootId'>>(UNBLOCKED_POSTPONED, [PAGE]);
      if (tasks.length === 0) return;
      await this.trees.run(async (tx) => {
        await tx.lock(tasks.map(({ rootId }) => rootId));
        const released = await tx.sql.run<{ id: string }>(END_POSTPONEMENT, [tasks.map(({ id }) => id)]);
        await advanceThroughGates(tx.sql, tx.changes, released.map(({ id }) => id).sort());
      });
      if (tasks.length < PAGE) return;
    }
  }
}
