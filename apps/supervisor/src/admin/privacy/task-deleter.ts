import { Injectable } from '@nestjs/common';
import { isFinal, Refusal } from '#protocol';
import { TaskReads } from '../../engine/index.js';
import { isUnfinishedUndo, type TreeStatus } from './removal-sql.js';
import { TreeRemover } from './tree-remover.js';
import { undoConflict } from './unfinished-undos.js';

function assertUndone(trees: TreeStatus[], force: boolean): void {
  const undos = trees.filter(isUnfinishedUndo);
  const live = undos.filter(({ state }) => !isFinal(state));
  if (live.length > 0)
    throw undoConflict(live, 'Nothing that a live undo needs can be deleted. Wait for its end.');
  if (undos.length > 0 && !force)
    throw undoConflict(undos, 'Retry it, or put right what it left and then delete with `force`.');
}

function assertUnneeded({ state, endedMsAgo, hasDetachedTasks, hasForks }: TreeStatus): void {
  if (isFinal(state) && endedMsAgo === null)
    throw new Refusal('conflict', 'A child of it is being retried. Wait for its end, or cancel it.');
  if (!hasDetachedTasks && !hasForks) return;
  const who = hasForks
    ? 'A fork of it still reads its results'
    : 'A task that it started still spends from its budget';
  throw new Refusal('conflict', `${who}. Wait for that one to end, or cancel it.`);
}

/** Deletes one tree on request. */
@Injectable()
export class TaskDeleter {
  constructor(
    private readonly reads: TaskReads,
    private readonly remover: TreeRemover,
  ) {}

  /** `force` gives up undos that have ended without success. */
  async delete(id: string, tenant: string, force: boolean): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.parentId) {
        throw new Refusal('conflict', `Only a whole tree can be deleted. Its root is ${task.rootId}.`);
      }
      if (!isFinal(task.state) && !task.undoes)
        throw new Refusal('conflict', `The task is ${task.state}. Cancel it first.`);
      const marked = await this.remover.markDeleted([task.id], (trees) => {
        assertUndone(trees, force);
        trees.forEach(assertUnneeded);
        return true;
      });
      if (marked.length === 0) continue;
      await this.remover.sweep(marked);
      return;
    }
  }
}
