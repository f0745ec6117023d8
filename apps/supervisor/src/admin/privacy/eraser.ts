import { Injectable } from '@nestjs/common';
import { type Erased, isFinal, Refusal } from '#protocol';
import { Forgetting, MessageRemoval, RoomNotes } from '../../agents/index.js';
import { CANCEL, Lifecycle, ScheduleStore, TaskReads } from '../../engine/index.js';
import type { Standing } from './removal-sql.js';
import { type Subject, SubjectRecords } from './subject-records.js';
import { TreeRemoval } from './tree-removal.js';

function assertUnneeded({ hasHeirs, hasForks }: Standing): true {
  if (!hasHeirs && !hasForks) return true;
  const who = hasForks
    ? 'A fork of it still reads its results'
    : 'A task that it started still spends from its budget';
  throw new Refusal('conflict', `${who}. Wait for that one to end, or cancel it.`);
}

/** Deletes what somebody has asked to be rid of. Once it has answered, no row of that is left. */
@Injectable()
export class Eraser {
  constructor(
    private readonly reads: TaskReads,
    private readonly lifecycle: Lifecycle,
    private readonly removal: TreeRemoval,
    private readonly records: SubjectRecords,
    private readonly schedules: ScheduleStore,
    private readonly forgetting: Forgetting,
    private readonly messages: MessageRemoval,
    private readonly rooms: RoomNotes,
  ) {}

  async deleteTask(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.parentId) {
        throw new Refusal('conflict', `Only a whole tree can be deleted. Its root is ${task.rootId}.`);
      }
      if (!isFinal(task.state)) throw new Refusal('conflict', `The task is ${task.state}. Cancel it first.`);
      if ((await this.removal.condemn([task.id], assertUnneeded)).length === 0) continue;
      await this.removal.sweep([task.id]);
      return;
    }
  }

  /** In this order, each kind is gone before what it could still make. A repeat finishes one that was cut short. */
  async eraseSubject(about: Subject): Promise<Erased> {
    const { tenant, subject } = about;
    let schedules = 0;
    for await (const { name } of this.records.schedulesOf(about)) {
      await this.schedules.remove(tenant, name);
      schedules++;
    }
    // Memories come before tasks, so that no consolidation is begun.
    let memories = await this.forgetting.erase(tenant, subject);
    let tasks = await this.eraseTrees(about);
    const roomIds = await this.rooms.clearAbout(about);
    const messages = await this.messages.erase(tenant, subject);

    // Until now a room could still sum those messages up, fire a trigger on them, and draw facts from them.
    await this.rooms.clear(roomIds);
    tasks += await this.eraseTrees(about);
    memories += await this.forgetting.erase(tenant, subject);
    return { tasks, messages, memories, schedules };
  }

  /** Whole trees, since a parent holds what it gave to its children and what they gave back. */
  private async eraseTrees(about: Subject): Promise<number> {
    let count = 0;
    for (;;) {
      const rootIds = [...new Set((await this.records.tasks(about)).map(({ rootId }) => rootId))];
      if (rootIds.length === 0) return count;
      await Promise.all(rootIds.map((id) => this.cancel(id)));
      await this.removal.condemn(rootIds, () => true);
      count += await this.removal.sweep(rootIds);
    }
  }

  private async cancel(id: string): Promise<void> {
    const task = await this.reads.find(id);
    if (task && !isFinal(task.state)) await this.lifecycle.interrupt(task, CANCEL);
  }
}
