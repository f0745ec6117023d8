import { Injectable } from '@nestjs/common';
import { type Filter, Refusal, TASK_STATES } from '#protocol';
import { TaskReads, TaskSearch } from '../read/index.js';
import type { TaskRow } from '../store/index.js';
import { CANCEL, canMove, type MoveName } from './moves.js';
import { reopen } from './reopen.js';
import { applyRewind, planRewind } from './rewind.js';
import { TaskLifecycle } from './task-lifecycle.js';
import type { TreeTransaction } from './tree-transaction.js';
import { TreeTransactions } from './tree-transactions.js';

const PAGE = 500;

/** Does something to those of the tasks that allow it, and gives their number. */
type Action = (tx: TreeTransaction, tasks: TaskRow[]) => Promise<number>;

/** `onRefused` is told why a root may not be retried, and the others still are. */
function reopenRoots({
  isDryRun = false,
  onRefused,
}: {
  isDryRun?: boolean;
  onRefused?: (refusal: Refusal) => void;
}): Action {
  return async (tx, tasks) => {
    const ids: string[] = [];
    for (const task of tasks.filter(({ parentId }) => !parentId)) {
      try {
        const rewind = await planRewind(tx.sql, task);
        if (rewind && !isDryRun) await applyRewind(tx.sql, task, rewind);
        ids.push(task.id);
      } catch (error) {
        if (!(error instanceof Refusal) || error.code !== 'conflict') throw error;
        onRefused?.(error);
      }
    }
    if (!isDryRun) await reopen(tx, ids);
    return ids.length;
  };
}

/** A filter never cancels an undo, since it would match those that its own cancels have made. */
function cancelTasks({ isDryRun }: { isDryRun: boolean }): Action {
  return async (tx, tasks) => {
    const forward = tasks.filter(({ undoes }) => !undoes);
    if (isDryRun) return forward.length;
    return (await tx.move(forward.map((task) => ({ task, move: CANCEL, isInterrupt: true })))).size;
  };
}

/** Cancels and retries tasks, one at a time or by filter. */
@Injectable()
export class TaskControl {
  constructor(
    private readonly reads: TaskReads,
    private readonly search: TaskSearch,
    private readonly lifecycle: TaskLifecycle,
    private readonly trees: TreeTransactions,
  ) {}

  async cancel(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.state === 'cancelled') return;
      if (!canMove('cancel', task.state)) {
        throw new Refusal('conflict', `The task has already ${task.state}, so it cannot be cancelled.`);
      }
      if (await this.lifecycle.interrupt(task, CANCEL)) return;
    }
  }

  async retry(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.parentId) {
        throw new Refusal('conflict', `Only a root can be retried. Retry ${task.rootId}, or fork this task.`);
      }
      if (!canMove('reopen', task.state)) {
        throw new Refusal(
          'conflict',
          `Only a failed or cancelled task can be retried; this one is ${task.state}.`,
        );
      }
      const reopenOrRefuse = reopenRoots({
        onRefused(refusal) {
          throw refusal;
        },
      });
      if ((await this.actOn([task], 'reopen', reopenOrRefuse)) > 0) return;
    }
  }

  cancelAll(filter: Filter & { tenant: string }, isDryRun = false): Promise<number> {
    return this.actOnAll(filter, 'cancel', cancelTasks({ isDryRun }));
  }

  retryAll(filter: Filter & { tenant: string }, isDryRun = false): Promise<number> {
    return this.actOnAll(filter, 'reopen', reopenRoots({ isDryRun }));
  }

  /** Oldest first, so that a parent is cancelled before it can fail for the loss of its children. */
  private async actOnAll(filter: Filter & { tenant: string }, move: MoveName, act: Action): Promise<number> {
    const state = (filter.state ?? TASK_STATES).filter((each) => canMove(move, each));
    let count = 0;
    for await (const page of this.search.pages({ ...filter, state }, PAGE))
      count += await this.actOn(page, move, act);
    return count;
  }

  private actOn(found: Pick<TaskRow, 'id' | 'rootId'>[], move: MoveName, act: Action): Promise<number> {
    return this.trees.run(async (tx) => {
      await tx.lock(found.map(({ rootId }) => rootId));
      const tasks = await tx.read(found.map(({ id }) => id));
      return act(
        tx,
        tasks.filter(({ state }) => canMove(move, state)),
      );
    });
  }
}
