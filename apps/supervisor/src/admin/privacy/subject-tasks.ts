import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { NIL } from 'uuid';
import { isFinal } from '#protocol';
import { CANCEL, TaskLifecycle, TaskReads, TaskViews } from '../../engine/index.js';
import {
  Database,
  type ErasurePass,
  everyPage,
  EXPORT_PAGE,
  Schema,
  type Subject,
  type SubjectData,
  type TaskRef,
} from '../../platform/index.js';
import { TreeRemover } from './tree-remover.js';

const TASKS = {
  name: 'tasks of a subject',
  text: `
    SELECT id, root_id AS "rootId" FROM godmode.tasks
    WHERE tenant = $1 AND subject = $2 AND id > $3 ORDER BY tenant, subject, id LIMIT ${EXPORT_PAGE}`,
};

/** A subject's tasks, with all that any feature stores about them. */
@Injectable()
export class SubjectTasks implements SubjectData {
  readonly stage = 'tasks';
  readonly field = 'tasks';

  constructor(
    private readonly database: Database,
    private readonly schema: Schema,
    private readonly providers: ModuleRef,
    private readonly reads: TaskReads,
    private readonly views: TaskViews,
    private readonly lifecycle: TaskLifecycle,
    private readonly remover: TreeRemover,
  ) {}

  async *export(about: Subject): AsyncGenerator<object> {
    const sources = this.schema.taskExports.map((type) => this.providers.get(type, { strict: false }));
    for await (const page of everyPage<TaskRef>((last) => this.find(about, last?.id))) {
      const fields = await Promise.all(sources.map(async (source) => source.fieldsOf(page)));
      for (const [index, { id }] of page.entries()) {
        const task = await this.views.find(id, about.tenant);
        if (task) yield fields.reduce<object>((all, each) => ({ ...all, ...each[index] }), task);
      }
    }
  }

  /** Twice, since a room's trigger can fire on a message until that is gone. */
  async erase(about: Subject): Promise<ErasurePass> {
    const again = () => this.deleteTrees(about);
    return { count: await again(), again };
  }

  /** Whole trees, since a parent holds what it gave to its children and what they gave back. */
  private async deleteTrees(about: Subject): Promise<number> {
    let count = 0;
    for (;;) {
      const rootIds = [...new Set((await this.find(about)).map(({ rootId }) => rootId))];
      if (rootIds.length === 0) return count;
      await Promise.all(rootIds.map((id) => this.cancel(id)));
      await this.remover.markDeleted(rootIds, () => true);
      count += await this.remover.sweep(rootIds);
    }
  }

  /** A page of them, oldest first. */
  private find({ tenant, subject }: Subject, after: string = NIL): Promise<TaskRef[]> {
    return this.database.run(TASKS, [tenant, subject, after]);
  }

  private async cancel(id: string): Promise<void> {
    const task = await this.reads.find(id);
    if (task && !isFinal(task.state)) await this.lifecycle.interrupt(task, CANCEL);
  }
}
