import { Injectable } from '@nestjs/common';
import { NIL } from 'uuid';
import { isFinal, type NotUndone } from '#protocol';
import { CANCEL, TaskControl, TaskLifecycle, TaskReads } from '../../engine/index.js';
import { Database, everyPage, type Subject, type TaskRef } from '../../platform/index.js';
import { hasUnfinishedUndo } from './removal-sql.js';
import { BATCH, TreeRemover } from './tree-remover.js';
import { undoConflict, type UndoRef, UnfinishedUndos } from './unfinished-undos.js';

export interface ErasureTerms {
  /** Until when it waits for undos, in milliseconds since 1970. */
  deadline: number;
  /** Whether it then goes on without them. */
  force: boolean;
}

interface SubjectTask extends TaskRef {
  /** Its root, or for an undo, that of its origin. */
  workId: string;
}

const TASKS = {
  name: 'tasks of a subject to erase',
  text: `
    SELECT id, root_id AS "rootId", coalesce(undoes_root, root_id) AS "workId" FROM godmode.tasks
    WHERE tenant = $1 AND subject = $2 AND id > $3 ORDER BY tenant, subject, id LIMIT ${BATCH.trees}`,
};

const ADVICE =
  "The subject's tasks are cancelled. Wait for a live undo, retry one that has ended, and erase again. With `force` it goes on without them.";

const workOf = (tasks: SubjectTask[]) => [...new Set(tasks.map(({ workId }) => workId))];

/** Erases whole trees, since a parent holds what it gave to its children and what they gave back. */
@Injectable()
export class TreeEraser {
  constructor(
    private readonly database: Database,
    private readonly reads: TaskReads,
    private readonly lifecycle: TaskLifecycle,
    private readonly control: TaskControl,
    private readonly undos: UnfinishedUndos,
    private readonly remover: TreeRemover,
  ) {}

  /** Cancels the subject's trees, and waits for their undos. It deletes nothing, since an undo may need any of it. */
  async stop(about: Subject, { deadline, force }: ErasureTerms): Promise<void> {
    const rootIds = new Set<string>();
    for await (const page of everyPage<SubjectTask>((last) => this.find(about, last?.id))) {
      const unseen = workOf(page).filter((id) => !rootIds.has(id));
      await this.cancel(unseen, about);
      for (const id of unseen) rootIds.add(id);
    }
    const left = await this.undos.afterWaiting([...rootIds], deadline);
    if (left.length > 0 && !force) throw undoConflict(left, ADVICE);
  }

  async erase(about: Subject, terms: ErasureTerms): Promise<{ count: number; notUndone: NotUndone[] }> {
    let count = 0;
    let notUndone: NotUndone[] = [];
    for (let page = await this.find(about); page.length > 0; page = await this.find(about)) {
      const rootIds = workOf(page);
      // Some may have been submitted or retried since `stop`.
      await this.cancel(rootIds, about);
      const left = await this.undos.afterWaiting(rootIds, terms.deadline);
      const abandoned = left.length > 0 ? await this.abandon(left, rootIds, terms) : [];
      const marked = await this.remover.markDeleted(
        rootIds,
        (trees) => left.length > 0 || !hasUnfinishedUndo(trees),
      );
      notUndone = notUndone.concat(abandoned.filter(({ rootId }) => marked.includes(rootId)));
      // The page's own too, whose deletion an earlier request may have begun.
      count += await this.remover.sweep([...new Set([...marked, ...page.map(({ rootId }) => rootId)])]);
    }
    return { count, notUndone };
  }

  private async abandon(undos: UndoRef[], rootIds: string[], { force }: ErasureTerms): Promise<NotUndone[]> {
    if (!force) throw undoConflict(undos, ADVICE);
    await this.cancel(undos.filter(({ state }) => !isFinal(state)).map(({ id }) => id));
    return this.undos.stepsLeft(rootIds);
  }

  /** A page of them, oldest first. */
  private find({ tenant, subject }: Subject, after: string = NIL): Promise<SubjectTask[]> {
    return this.database.run(TASKS, [tenant, subject, after]);
  }

  private async cancel(ids: string[], about?: Subject): Promise<void> {
    await Promise.all(ids.map((id) => this.cancelOne(id, about)));
  }

  /** Until it has ended, since a task that moves meanwhile is not interrupted. A subject's chain would outrun this, link by link. */
  private async cancelOne(id: string, about?: Subject): Promise<void> {
    for (;;) {
      const root = await this.reads.find(id);
      if (!root) return;
      if (isFinal(root.state)) await this.control.cancelBelow(root);
      const task =
        root.continuedAs && root.subject === about?.subject ? await this.reads.findLastLink(id) : root;
      if (!task || isFinal(task.state) || (await this.lifecycle.interrupt(task, CANCEL))) return;
    }
  }
}
