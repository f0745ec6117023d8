import { Injectable } from '@nestjs/common';
import { TaskReads } from '../tasks/read/index.js';
import { canMove, type Move, TreeTransactions } from '../tasks/state/index.js';
import type { PayerRef } from './payer-resolver.js';
import { accountOwnerOf } from './store/index.js';

/** Fails a tree whose budget is exhausted and says `onExhausted: fail`. */
@Injectable()
export class BudgetExhaustion {
  constructor(
    private readonly reads: TaskReads,
    private readonly trees: TreeTransactions,
  ) {}

  /**
   * If the call that did not fit came from an attempt below the budget's task, both tasks fail now, which cancels the
   * rest. A `map` would otherwise succeed with a part of its results.
   */
  async failTree({ taskId, attempt }: PayerRef, account: string, message: string): Promise<void> {
    const owner = accountOwnerOf(account);
    if (!taskId || !attempt || !('taskId' in owner) || owner.taskId === taskId) return;
    const [caller, holder] = await Promise.all([this.reads.find(taskId), this.reads.find(owner.taskId)]);
    if (!caller || caller.rootId !== holder?.rootId) return;

    const move: Move = { name: 'fail', outcome: 'failed', error: { code: 'budget_exhausted', message } };
    await this.trees.run(async (tx) => {
      await tx.lock([caller.rootId]);
      const tasks = await tx.read([caller.id, holder.id]);
      const isCurrent = tasks.some((task) => task.id === taskId && task.attempt === attempt);
      if (!isCurrent || !tasks.every(({ state }) => canMove('fail', state))) return;
      await tx.move(tasks.map((task) => ({ task, move, isInterrupt: true })));
    });
  }
}
