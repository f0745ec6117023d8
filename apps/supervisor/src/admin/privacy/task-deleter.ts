import { Injectable } from '@nestjs/common';
import { isFinal, Refusal } from '#protocol';
import { TaskReads } from '../../engine/index.js';
import type { TreeStatus } from './removal-sql.js';
import { TreeRemover } from './tree-remover.js';

function assertUnneeded({ hasDetachedTasks, hasForks }: TreeStatus): true {
  if (!hasDetachedTasks && !hasForks) return true;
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

  async delete(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.parentId) {
        throw new Refusal('conflict', `Only a whole tree can be deleted. Its root is ${task.rootId}.`);
      }
      if (!isFinal(task.state)) throw new Refusal('conflict', `The task is ${task.state}. Cancel it first.`);
      if ((await this.remover.markDeleted([task.id], assertUnneeded)).length === 0) continue;
      await this.remover.sweep([task.id]);
      return;
    }
  }
}
