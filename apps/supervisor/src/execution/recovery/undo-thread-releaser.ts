import { Injectable } from '@nestjs/common';
import { Config } from '../../config/index.js';
import { dropThreads, TASK_COLUMNS, type TaskRow, TreeTransactions } from '../../engine/index.js';
import { Fleet, isStranded } from '../../fleet/index.js';
import { Database, type Duty, DutyScheduler } from '../../platform/index.js';

const HOLDERS = `
  FROM godmode.tasks task WHERE undoes_root IS NOT NULL AND state <> 'succeeded' AND finished_at IS NULL
    AND gates::jsonb @> '[{"kind": "thread"}]'`;

const IDLE_HOLDERS = {
  name: 'idle undos with a thread',
  text: `
    SELECT ${TASK_COLUMNS}, diverged_at IS NOT NULL AS "hasDiverged" ${HOLDERS}
      AND (diverged_at IS NOT NULL OR (state::text = 'queued' AND run_at < now() - $1 * interval '1 ms'))`,
};

/** An undo that is stranded or has diverged may wait for days, so it gives up its origin's thread. */
@Injectable()
export class UndoThreadReleaser implements Duty {
  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    private readonly fleet: Fleet,
    private readonly config: Config,
    duties: DutyScheduler,
  ) {
    duties.every(1000, this, { ifAny: `SELECT ${HOLDERS}` });
  }

  async tick(): Promise<void> {
    // A lease gives a worker that is restarting the time to come back.
    const idle = await this.database.run<TaskRow & { hasDiverged: boolean }>(IDLE_HOLDERS, [
      this.config.settings.leaseMs,
    ]);
    // With no worker at all, the thread's next task could not run either.
    const stuck = idle.filter(
      ({ hasDiverged, agent, cluster, version }) =>
        hasDiverged || isStranded(this.fleet.placements(agent, cluster), version),
    );
    if (stuck.length === 0) return;
    await this.trees.run(async (tx) => {
      await tx.lock(stuck.map(({ rootId }) => rootId));
      const tasks = await tx.read(stuck.map(({ id }) => id));
      await dropThreads(
        tx.sql,
        tx.changes,
        tasks.filter(({ state }) => state !== 'running'),
      );
    });
  }
}
