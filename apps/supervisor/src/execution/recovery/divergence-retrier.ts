import { Injectable } from '@nestjs/common';
import { TASK_COLUMNS, type TaskRow, TreeTransactions, WAKE } from '../../engine/index.js';
import { Catalog, Fleet, isHealthy } from '../../fleet/index.js';
import { Database, type Duty, DutyScheduler, type QueueRef } from '../../platform/index.js';

const PAGE = 500;
const DIVERGED = 'FROM godmode.tasks task WHERE diverged_at IS NOT NULL';

const GROUPS = {
  name: 'groups of diverged tasks',
  text: `SELECT agent, version, cluster, divergence->'codes' AS tried ${DIVERGED} GROUP BY 1, 2, 3, 4`,
};

// While both kinds of worker are online it may get the wrong one again, so each further try waits twice as long.
const DUE = {
  name: 'diverged tasks to try again',
  text: `
    SELECT ${TASK_COLUMNS} ${DIVERGED} AND agent = $1 AND version = $2 AND cluster = $3 AND divergence->'codes' = $4::jsonb
      AND diverged_at < now() - (2 ^ least((divergence->>'repeats')::int, 8) - 1) * interval '1 s'
    LIMIT ${PAGE}`,
};

type Group = QueueRef & { tried: string[] };

/** Queues a diverged task again when a worker of its version has code on which it has not diverged yet. */
@Injectable()
export class DivergenceRetrier implements Duty {
  constructor(
    private readonly database: Database,
    private readonly trees: TreeTransactions,
    private readonly fleet: Fleet,
    private readonly catalog: Catalog,
    duties: DutyScheduler,
  ) {
    duties.every(1000, this, { ifAny: `SELECT ${DIVERGED}` });
  }

  async tick(): Promise<void> {
    for (const group of await this.database.run<Group>(GROUPS)) {
      if (this.codesFor(group).some((code) => !group.tried.includes(code))) await this.wake(group);
    }
  }

  private codesFor(queue: QueueRef): string[] {
    const job = this.catalog.jobFor(queue)?.job;
    if (job) return [job.image];
    const healthy = this.fleet.placements(queue.agent, queue.cluster).filter(isHealthy);
    return healthy.flatMap(({ offer }) => (offer.version === queue.version ? (offer.code ?? []) : []));
  }

  private async wake({ agent, version, cluster, tried }: Group): Promise<void> {
    for (;;) {
      const tasks = await this.database.run<TaskRow>(DUE, [agent, version, cluster, JSON.stringify(tried)]);
      if (tasks.length === 0) return;
      await this.trees.run(async (tx) => {
        await tx.lock(tasks.map(({ rootId }) => rootId));
        await tx.move(tasks.map((task) => ({ task, move: WAKE })));
      });
      if (tasks.length < PAGE) return;
    }
  }
}
