import { Injectable } from '@nestjs/common';
import { ArtifactStore } from '../../engine/index.js';
import { Database, type Sql } from '../../platform/index.js';
import {
  ANY_DOOMED,
  CONDEMN,
  FINISH,
  LOCK_DOOMED,
  LOCK_TREES,
  OPEN_ACCOUNTS,
  REMOVE_BELONGINGS,
  REMOVE_DESCENDANTS,
  REMOVE_EVENTS,
  type Standing,
  STANDINGS,
} from './removal-sql.js';

/** The most that one transaction removes. */
export const BATCH = { trees: 100, descendants: 200, events: 2000 };

interface Swept {
  /** How many tasks it removed. */
  tasks: number;
  isDone: boolean;
}

const idsOf = (rows: { id: string }[]) => rows.map(({ id }) => id);

/** Removes trees in two stages: one commit takes the root out of sight, and small batches take the rest. */
@Injectable()
export class TreeRemoval {
  constructor(
    private readonly database: Database,
    private readonly artifacts: ArtifactStore,
  ) {}

  /** Gives the trees that it took. `mayGo` is asked under their locks, so no retry comes between, and never of a live one. */
  condemn(rootIds: string[], mayGo: (standing: Standing) => boolean): Promise<string[]> {
    return this.database.transaction(async (sql) => {
      await sql.run(LOCK_TREES, [rootIds]);
      const standings = await sql.run<Standing>(STANDINGS, [rootIds]);
      const doomed = standings.filter((standing) => standing.endedMsAgo !== null && mayGo(standing));
      const stillPaying = idsOf(doomed.filter(({ hasHeirs }) => hasHeirs));
      if (stillPaying.length > 0) await sql.run(OPEN_ACCOUNTS, [stillPaying]);
      if (doomed.length > 0) await sql.run(CONDEMN, [idsOf(doomed), stillPaying]);
      return idsOf(doomed);
    });
  }

  /** Some trees that are condemned and not yet swept, as a replica leaves them when it dies. */
  async leftOver(): Promise<string[]> {
    return idsOf(await this.database.run<{ id: string }>(ANY_DOOMED, [BATCH.trees]));
  }

  /** Removes all that is left of condemned trees, and gives how many tasks that was. */
  async sweep(rootIds: string[], betweenBatches?: () => Promise<void>): Promise<number> {
    let count = 0;
    for (;;) {
      const { tasks, isDone, blobs } = await this.database.transaction((sql) => this.sweepSome(sql, rootIds));
      for (const blob of blobs) await this.artifacts.dropIfUnused(blob);
      count += tasks;
      if (isDone) return count;
      await betweenBatches?.();
    }
  }

  private async sweepSome(sql: Sql, wanted: string[]): Promise<Swept & { blobs: string[] }> {
    const trees = await sql.run<{ id: string; keepsBudgets: boolean }>(LOCK_DOOMED, [wanted]);
    const rootIds = idsOf(trees);
    const tasks = await sql.run<{ id: string; rootId: string }>(REMOVE_DESCENDANTS, [
      rootIds,
      BATCH.descendants,
    ]);
    const [events] = (await sql.run(REMOVE_EVENTS, [rootIds, BATCH.events])) as [{ count: number }];
    const isDone = tasks.length < BATCH.descendants && events.count < BATCH.events;
    if (isDone) {
      tasks.push(...rootIds.map((id) => ({ id, rootId: id })));
      await sql.run(FINISH, [rootIds]);
    }
    const stillPaying = new Set(idsOf(trees.filter(({ keepsBudgets }) => keepsBudgets)));
    const doneSpending = tasks.filter(({ rootId }) => !stillPaying.has(rootId));
    const blobs = await sql.run<{ id: string }>(REMOVE_BELONGINGS, [idsOf(tasks), idsOf(doneSpending)]);
    return { tasks: tasks.length, isDone, blobs: idsOf(blobs) };
  }
}
