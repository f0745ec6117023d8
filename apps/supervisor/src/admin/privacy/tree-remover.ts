import { Injectable } from '@nestjs/common';
import { ModuleRef } from '@nestjs/core';
import { DELETE_DESCENDANTS, LOCK_TREES, OPEN_ACCOUNTS_OF_TREES } from '../../engine/index.js';
import { Database, Schema, type Sql } from '../../platform/index.js';
import {
  MARKED_TREES,
  deletionsFor,
  DELETE_MARKS,
  LOCK_MARKED_TREES,
  type TreeStatus,
  TREE_STATUSES,
  UNDOS_OF_TREES,
} from './removal-sql.js';

/** The most that one transaction removes. */
export const BATCH = { trees: 100, descendants: 200, rows: 2000 };

interface SweepResult {
  /** How many tasks it removed. */
  tasks: number;
  isDone: boolean;
  afterCommit: (() => Promise<void>)[];
}

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** Each of these trees together with its undos. */
function withUndos(rootIds: string[], statuses: TreeStatus[]): TreeStatus[][] {
  const groups = new Map(rootIds.map((id): [string, TreeStatus[]] => [id, []]));
  for (const status of statuses)
    (groups.get(status.undoesRoot ?? status.id) ?? groups.get(status.id))?.push(status);
  return [...groups.values()];
}

/** Removes trees in two stages: one commit deletes the root and marks the tree, and small batches delete the rest. */
@Injectable()
export class TreeRemover {
  private readonly deletions: ReturnType<typeof deletionsFor>;

  constructor(
    private readonly database: Database,
    private readonly schema: Schema,
    private readonly providers: ModuleRef,
  ) {
    this.deletions = deletionsFor(schema);
  }

  /**
   * A tree and its undos go together or not at all, since an undo replays it. `mayDelete` is given them under their locks,
   * so no retry comes between. Gives the trees that it marked, which are never live ones.
   */
  markDeleted(rootIds: string[], mayDelete: (trees: TreeStatus[]) => boolean): Promise<string[]> {
    return this.database.transaction(async (sql) => {
      const locked = new Set([...rootIds, ...idsOf(await sql.run(UNDOS_OF_TREES, [rootIds]))]);
      await sql.run(LOCK_TREES, [[...locked]]);
      const hasEnded = ({ id, endedMsAgo }: TreeStatus) => locked.has(id) && endedMsAgo !== null;
      const deletable = withUndos(rootIds, await sql.run<TreeStatus>(TREE_STATUSES, [rootIds]))
        .filter((trees) => mayDelete(trees) && trees.every(hasEnded))
        .flat();
      const keepingBudgets = idsOf(deletable.filter(({ hasDetachedTasks }) => hasDetachedTasks));
      if (keepingBudgets.length > 0) await sql.run(OPEN_ACCOUNTS_OF_TREES, [keepingBudgets]);
      if (deletable.length > 0) await sql.run(this.deletions.roots, [idsOf(deletable), keepingBudgets]);
      return idsOf(deletable);
    });
  }

  /** Some trees that are marked as deleted and not yet swept, as a replica leaves them when it dies. */
  async leftOver(): Promise<string[]> {
    return idsOf(await this.database.run<{ id: string }>(MARKED_TREES, [BATCH.trees]));
  }

  /** Removes all that is left of trees that are marked as deleted, and gives how many tasks that was. */
  async sweep(rootIds: string[], betweenBatches?: () => Promise<void>): Promise<number> {
    let count = 0;
    for (;;) {
      const { tasks, isDone, afterCommit } = await this.database.transaction((sql) =>
        this.sweepSome(sql, rootIds),
      );
      for (const work of afterCommit) await work();
      count += tasks;
      if (isDone) return count;
      await betweenBatches?.();
    }
  }

  private async sweepSome(sql: Sql, wanted: string[]): Promise<SweepResult> {
    const trees = await sql.run<{ id: string; keepsBudgets: boolean }>(LOCK_MARKED_TREES, [wanted]);
    const rootIds = idsOf(trees);
    const tasks = await sql.run<{ id: string; rootId: string }>(DELETE_DESCENDANTS, [
      rootIds,
      BATCH.descendants,
    ]);
    let isDone = tasks.length < BATCH.descendants;
    for (const statement of this.deletions.batches) {
      const [{ count }] = (await sql.run(statement, [rootIds, BATCH.rows])) as [{ count: number }];
      isDone &&= count < BATCH.rows;
    }
    if (isDone) {
      tasks.push(...rootIds.map((id) => ({ id, rootId: id })));
      await sql.run(DELETE_MARKS, [rootIds]);
    }
    const keepingBudgets = new Set(idsOf(trees.filter(({ keepsBudgets }) => keepsBudgets)));
    const doneSpending = tasks.filter(({ rootId }) => !keepingBudgets.has(rootId));
    await sql.run(this.deletions.tasks, [idsOf(tasks), idsOf(doneSpending)]);
    const afterCommit = [];
    for (const type of new Set(this.schema.deleted('by remover').map(({ remover }) => remover))) {
      afterCommit.push(await this.providers.get(type, { strict: false }).remove(sql, idsOf(tasks)));
    }
    return { tasks: tasks.length, isDone, afterCommit };
  }
}
