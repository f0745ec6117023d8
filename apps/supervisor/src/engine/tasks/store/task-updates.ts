// The writes to tasks and attempts that other features need, most as parts of their own statements.
import { Sql } from '../../../platform/index.js';
import { TASK_COLUMNS } from './task.entity.js';
import { DUE_IN_MS } from './tree-sql.js';

/** `opened` is a table with a `task_id` for each step. */
export const countOpenedSteps = (opened: string) => `
  UPDATE godmode.tasks task SET open_steps = open_steps + added.count
  FROM (SELECT task_id, count(*) FROM ${opened} GROUP BY task_id) added WHERE task.id = added.task_id`;

/** `ended` is a table with a `task_id` and a `position` for each step. */
export const countEndedSteps = (ended: string) => `
  UPDATE godmode.tasks task SET steps_ended = latest.position, open_steps = open_steps - latest.count
  FROM (SELECT task_id, max(position) AS position, count(*) FROM ${ended} GROUP BY task_id) latest
  WHERE task.id = latest.task_id`;

export const clearOpenSteps = (ids: string) =>
  `UPDATE godmode.tasks SET open_steps = 0 WHERE id = ANY (${ids})`;

export const markSignalled = (id: string) =>
  `UPDATE godmode.tasks SET has_signals = true WHERE id = ${id} AND NOT has_signals`;

export const markGated = (ids: string) =>
  `UPDATE godmode.tasks SET gated = true WHERE id = ANY (${ids}) RETURNING id`;

/** Returns each task that was gated and passes `test`, with its `dueInMs`. */
export const clearGated = (ids: string, test: string) => `
  UPDATE godmode.tasks task SET gated = false, run_at = greatest(run_at, now())
  WHERE id = ANY (${ids}) AND gated AND ${test}
  RETURNING ${TASK_COLUMNS}, ${DUE_IN_MS}`;

/** `launches` is a table with `id` and `task_id`. */
export const updateLaunchedAttempts = (launches: string, changes: string) => `
  UPDATE godmode.attempts attempt SET ${changes} FROM ${launches} launch
  WHERE attempt.task_id = launch.task_id AND attempt.worker_id = launch.id`;

/** Takes the roots' ids and a limit. */
export const DELETE_DESCENDANTS = {
  name: 'delete descendants',
  text: `
    DELETE FROM godmode.tasks WHERE id = ANY (ARRAY(
      SELECT id FROM godmode.tasks WHERE root_id = ANY ($1) AND parent_id IS NOT NULL LIMIT $2))
    RETURNING id, root_id AS "rootId"`,
};

const MARK_FORK = {
  name: 'mark a fork',
  text: `
    UPDATE godmode.tasks
    SET steps_ended = $3, steps_seen = $3, fork = json_build_object('origin', $2::uuid, 'rerun', $4::text)
    WHERE id = $1`,
};

interface Fork {
  originId: string;
  /** The position of the last step that it keeps. */
  lastPosition?: number;
  /** The step whose children it runs again, even those that succeeded. */
  rerun?: string;
}

export async function markFork(
  sql: Sql,
  id: string,
  { originId, lastPosition = 0, rerun }: Fork,
): Promise<void> {
  await sql.run(MARK_FORK, [id, originId, lastPosition, rerun]);
}
