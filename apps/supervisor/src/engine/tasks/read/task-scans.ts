import { Injectable } from '@nestjs/common';
import type { WorkerState } from '#protocol';
import type { SessionRef } from '../../../fleet/index.js';
import { Database, type QueueRef } from '../../../platform/index.js';
import { lastLinkOf, TASK_COLUMNS, type TaskRow } from '../store/index.js';

/** One tenant's tasks at one priority in one queue. They leave it oldest first. */
export interface QueueGroup extends QueueRef {
  tenant: string;
  priority: number;
  /** How long its first task has been due; negative if none is due yet. */
  dueForMs: number;
}

export interface QueueGroupEntry extends Pick<TaskRow, 'id' | 'rootId' | 'jobNumber' | 'attempt'> {
  /** As text, because a Date would drop the microseconds that a cursor needs. */
  runAt: string;
}

const FROM_QUEUED = `FROM godmode.tasks WHERE state = 'queued' AND NOT gated`;
export const ANY_QUEUED = `SELECT ${FROM_QUEUED}`;
const GROUP_KEY = 'tenant, agent, version, cluster, priority';
const FIRST = `ORDER BY ${GROUP_KEY}, run_at LIMIT 1`;

// Hops from each group's first task to the next group's, so the cost does not grow with the backlog.
const QUEUE_GROUPS = {
  name: 'queue groups',
  text: `
    WITH RECURSIVE head AS (
      (SELECT ${GROUP_KEY}, run_at ${FROM_QUEUED} ${FIRST})
      UNION ALL
      SELECT next.* FROM head, LATERAL (
        SELECT ${GROUP_KEY}, run_at ${FROM_QUEUED}
        AND (${GROUP_KEY}) > (head.tenant, head.agent, head.version, head.cluster, head.priority) ${FIRST}) next)
    SELECT ${GROUP_KEY}, extract(epoch FROM now() - run_at)::float8 * 1000 AS "dueForMs" FROM head`,
};

const GROUP_ENTRIES = {
  name: 'queue group entries',
  text: `
    SELECT id, root_id AS "rootId", delivery AS "jobNumber", attempt, run_at::text AS "runAt" ${FROM_QUEUED}
      AND (${GROUP_KEY}) = ($1, $2, $3, $9, $4) AND run_at < now() - $5 * interval '1 ms' AND (run_at, id) > ($6, $7)
    ORDER BY run_at, id LIMIT $8`,
};
const GROUP_START = { runAt: '-infinity', id: '00000000-0000-0000-0000-000000000000' };

const IS_OVERDUE = 'deadline_at <= now() AND finished_at IS NULL';
export const ANY_OVERDUE = `SELECT FROM godmode.tasks WHERE ${IS_OVERDUE}`;

const OVERDUE = {
  name: 'overdue tasks',
  text: `
    SELECT ${TASK_COLUMNS} FROM godmode.tasks task
    WHERE ${IS_OVERDUE} ORDER BY deadline_at LIMIT $1`,
};

// An attempt in a Job has no lease. It is an orphan from `abandoned_at`, long after a live launcher would have ended it.
const ORPHANS = {
  name: 'orphaned tasks',
  text: `
    SELECT ${TASK_COLUMNS}, worker.name AS "workerName", worker.state AS "workerState"
    FROM godmode.tasks task LEFT JOIN godmode.workers worker ON worker.id = task.worker_id
    WHERE task.state = 'running' AND coalesce(worker.state, 'lost') IN ('lost', 'stopped')
      AND NOT EXISTS (SELECT FROM godmode.launches WHERE id = task.worker_id AND abandoned_at > now())`,
};

const RUNNING_IN_SESSIONS = {
  name: 'tasks running in sessions',
  text: `
    SELECT worker.session_id AS "sessionId", ${TASK_COLUMNS}
    FROM unnest($1::uuid[], $2::uuid[]) AS given (id, session_id)
    JOIN godmode.workers worker USING (id, session_id)
    LEFT JOIN godmode.tasks task ON task.worker_id = worker.id AND task.state = 'running'`,
};

const FINISHED_AMONG = {
  name: 'finished among',
  text: `
    SELECT watched AS id FROM unnest($1::uuid[]) watched
    WHERE (SELECT finished_at FROM godmode.tasks WHERE id = ${lastLinkOf('watched')}) IS NOT NULL`,
};

/** What the background duties look for. Each query walks an index of live tasks only. */
@Injectable()
export class TaskScans {
  constructor(private readonly database: Database) {}

  queueGroups(): Promise<QueueGroup[]> {
    return this.database.run(QUEUE_GROUPS);
  }

  /** The first tasks of a group after `last` that have been due for at least `dueForMs`. */
  entries(
    group: QueueGroup,
    dueForMs: number,
    limit: number,
    last = GROUP_START,
  ): Promise<QueueGroupEntry[]> {
    const { tenant, agent, version, cluster, priority } = group;
    return this.database.run(GROUP_ENTRIES, [
      tenant,
      agent,
      version,
      priority,
      dueForMs,
      last.runAt,
      last.id,
      limit,
      cluster,
    ]);
  }

  overdue(limit: number): Promise<TaskRow[]> {
    return this.database.run(OVERDUE, [limit]);
  }

  /** Running tasks whose worker is gone. */
  orphans(): Promise<(TaskRow & { workerName: string | null; workerState: WorkerState | null })[]> {
    return this.database.run(ORPHANS);
  }

  /** Which sessions are still their worker's newest, and what those workers run, as of one moment. */
  async runningIn(sessions: SessionRef[]): Promise<{ current: Set<string>; running: TaskRow[] }> {
    const ids = [sessions.map(({ workerId }) => workerId), sessions.map(({ sessionId }) => sessionId)];
    const rows = await this.database.run<TaskRow & { sessionId: string }>(RUNNING_IN_SESSIONS, ids);
    return {
      current: new Set(rows.map(({ sessionId }) => sessionId)),
      running: rows.filter(({ workerId }) => workerId !== null),
    };
  }

  async finishedAmong(ids: string[]): Promise<string[]> {
    const rows = await this.database.run<{ id: string }>(FINISHED_AMONG, [ids]);
    return rows.map(({ id }) => id);
  }
}
