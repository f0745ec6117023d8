import { batchStatement, type Sql } from '../../../platform/index.js';

/**
 * The `FROM` and `WHERE` of the signals, as `signal`, that a table named `task` has not read. A signal is read once
 * it has ended a wait, and an attempt has been given that step. The answer is the same before and after the task's end.
 */
export const UNREAD_SIGNALS = `
  FROM godmode.signals signal WHERE signal.task_id = task.id AND NOT EXISTS (
    SELECT FROM godmode.steps wait
    WHERE wait.task_id = signal.task_id AND wait.name = signal.name AND wait.kind = 'signal' AND wait.outcome = 'succeeded'
      AND (task.state::text = 'running' OR wait.position <= task.steps_seen))`;

export const UNREAD_SIGNAL_NAMES = `ARRAY(SELECT signal.name ${UNREAD_SIGNALS} ORDER BY signal.name)`;

const NAMES = batchStatement<string>(
  'unread signals',
  { id: ['uuid', (id) => id] },
  (given) => `SELECT id, ${UNREAD_SIGNAL_NAMES} AS names FROM ${given} JOIN godmode.tasks task USING (id)`,
);

/** By task, for those that have any. */
export async function unreadSignalsOf(sql: Sql, taskIds: string[]): Promise<Map<string, string[]>> {
  const rows = await sql.runFor<string, { id: string; names: string[] }>(NAMES, taskIds);
  return new Map(rows.filter(({ names }) => names.length > 0).map(({ id, names }) => [id, names]));
}
