import { Injectable } from '@nestjs/common';
import { type Filter, Refusal, TASK_STATES } from '#protocol';
import { TaskReads, TaskSearch } from '../read/index.js';
import type { TaskRow } from '../store/index.js';
import { CANCEL, canMove, type MoveName } from './moves.js';
import { reopen } from './reopen.js';
import { TaskLifecycle } from './task-lifecycle.js';
import type { TreeTransaction } from './tree-transaction.js';
import { TreeTransactions } from './tree-transactions.js';

const PAGE = 500;

async function reopenRoots(tx: TreeTransaction, tasks: TaskRow[]): Promise<number> {
  const ids = tasks.filter(({ parentId }) => !parentId).map(({ id }) => id);
  await reopen(tx, ids);
  return ids.length;
}

async function cancelTasks(tx: TreeTransaction, tasks: TaskRow[]): Promise<number> {
  return (await tx.move(tasks.map((task) => ({ task, move: CANCEL, isInterrupt: true })))).size;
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
      if ((await this.actOn([task], 'reopen', reopenRoots)) > 0) return;
    }
  }

  cancelAll(filter: Filter & { tenant: string }): Promise<number> {
    return this.actOnAll(filter, 'cancel', cancelTasks);
  }

  retryAll(filter: Filter & { tenant: string }): Promise<number> {
    return this.actOnAll(filter, 'reopen', reopenRoots);
  }

  /** Oldest first, so that a parent is cancelled before it can fail for the loss of its children. */
  private async actOnAll(
    filter: Filter & { tenant: string },
    move: MoveName,
    act: typeof cancelTasks,
  ): Promise<number> {
    const state = (filter.state ?? TASK_STATES).filter((each) => canMove(move, each));
    let count = 0;
    for await (const page of this.search.pages({ ...filter, state }, PAGE))
      count += await this.actOn(page, move, act);
    return count;
  }

  private actOn(
    found: Pick<TaskRow, 'id' | 'rootId'>[],
    move: MoveName,
    act: typeof cancelTasks,
  ): Promise<number> {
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
