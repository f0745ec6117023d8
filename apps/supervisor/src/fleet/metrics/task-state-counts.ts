import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/index.js';

export interface TaskCount {
  queued: number;
  /** Those of the queued that could start now: not delayed, backing off or at a gate. */
  due: number;
  /** How long the first of those has been due. */
  oldestSeconds: number;
  running: number;
}

export const NO_TASKS: TaskCount = { queued: 0, due: 0, oldestSeconds: 0, running: 0 };

const IS_DUE = 'NOT gated AND run_at <= now()';

// Two scans, each of its own partial index, so that finished tasks cost nothing.
const COUNTS = {
  name: 'task counts for metrics',
  text: `
    SELECT agent, coalesce(queued, 0) AS queued, coalesce(due, 0) AS due, coalesce(running, 0) AS running,
           coalesce(extract(epoch FROM now() - due_since), 0)::float8 AS "oldestSeconds"
    FROM (SELECT agent, count(*)::int AS queued, count(*) FILTER (WHERE ${IS_DUE})::int AS due,
                 min(run_at) FILTER (WHERE ${IS_DUE}) AS due_since
          FROM godmode.tasks WHERE state = 'queued' GROUP BY agent) backlog
    FULL JOIN (SELECT agent, count(*)::int AS running
               FROM godmode.tasks WHERE state = 'running' GROUP BY agent) started USING (agent)`,
};

@Injectable()
export class TaskStateCounts {
  constructor(private readonly database: Database) {}

  /** Over all tenants. */
  async byAgent(): Promise<Map<string, TaskCount>> {
    const rows = await this.database.run<TaskCount & { agent: string }>(COUNTS);
    return new Map(rows.map((row) => [row.agent, row]));
  }
}
