// A child that is retried after all its ancestors have ended runs alone: nothing waits for it, and it outlives its root.
// No ancestor is retried meanwhile.
import { TASK_COLUMNS } from './task.entity.js';

/** For a table named `task`. */
export const IS_RUNNING_ALONE = 'task.retried_alone_at IS NOT NULL AND task.finished_at IS NULL';

export const MARK_RETRIED_ALONE = {
  name: 'mark tasks as retried alone',
  text: 'UPDATE godmode.tasks SET retried_alone_at = now() WHERE id = ANY ($1)',
};

/** Takes a task's id and its root's. */
export const RUNNING_ALONE_BELOW = {
  name: 'tasks that run alone below a task',
  text: `
    SELECT ${TASK_COLUMNS} FROM godmode.tasks task
    WHERE root_id = $2 AND ${IS_RUNNING_ALONE} AND $1 = ANY (ancestors)`,
};
