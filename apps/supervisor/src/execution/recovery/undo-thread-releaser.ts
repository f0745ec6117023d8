import { Injectable } from '@nestjs/common';
import { Config } from '../../config/index.js';
import { dropThreads, type TaskRow, TreeTransactions } from '../../engine/index.js';
import { Fleet, isStranded } from '../../fleet/index.js';
import { Database, type Duty, DutyScheduler } from '../../platform/index.js';

const HOLDERS = `
  FROM godmode.tasks task WHERE undoes_root IS NOT NULL AND state <> 'succeeded' AND finished_at IS NULL
    AND gates::jsonb @> '[{"kind": "thread"}]'`;

// Each holder that is not running, with the idle undos of its tree that it may be waiting for: itself, or one below it.
const IDLE_UNDOS = {
  name: 'idle undos that hold up a thread',
  text: `
    SELECT DISTINCT holder.id, holder.root_id AS "rootId", idle.agent, idle.cluster, idle.version,
           idle.diverged_at IS NOT NULL AS "hasDiverged"
    FROM (SELECT id, root_id, undoes_root, postponed_at ${HOLDERS} AND state::text <> 'running') holder
    JOIN godmode.tasks idle ON idle.undoes_root = holder.undoes_root AND idle.state <> 'succeeded'
    WHERE (idle.root_id = holder.root_id OR holder.postponed_at IS NOT NULL)
      AND (idle.diverged_at IS NOT NULL OR (idle.state::text = 'queued' AND idle.run_at < now() - $1 * interval '1 ms'))`,
};

type IdleUndo = Pick<TaskRow, 'id' | 'rootId' | 'agent' | 'cluster' | 'version'> & { hasDiverged: boolean };

/** An undo that is stranded or has diverged may wait for days, so the thread of its origin is freed, and so is that of an undo that waits for it. */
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
    const idle = await this.database.run<IdleUndo>(IDLE_UNDOS, [this.config.settings.leaseMs]);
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
