// Parts of the statements that change tasks. Each takes many tasks at once, and stores their events in the same commit.
// A state is compared as text, which hides it from the planner: it would otherwise be tempted to walk a partial
// index of every queued or running task instead of looking each one up by its id.
import { lookUp } from '../../../platform/index.js';

export const nowPlusMs = (ms: string) => `now() + ${ms} * interval '1 ms'`;

export const DUE_IN_MS = 'extract(epoch FROM task.run_at - now())::float8 * 1000 AS "dueInMs"';

/**
 * Takes each row's tree lock, in id order so that two statements cannot deadlock. Whoever holds the lock may
 * change the tree's tasks and number its next events.
 */
export const withTreesLocked = (given: string) => `
  locked AS MATERIALIZED (
    SELECT sorted.*, tree.seq AS tree_seq
    FROM (SELECT * FROM ${given} ORDER BY root_id, n) sorted,
    LATERAL (SELECT seq FROM godmode.trees WHERE root_id = sorted.root_id FOR UPDATE) tree)`;

/** `recorded` is a table with the `root_id` and `seq` of new events. */
export const advanceTrees = (recorded: string) => `
  UPDATE godmode.trees tree SET seq = last.seq
  FROM (SELECT root_id, max(seq) AS seq FROM ${recorded} GROUP BY root_id) last
  WHERE ${lookUp('tree.root_id', 'last.root_id')}`;

export const LOCK_TREES = {
  name: 'lock trees',
  text: 'SELECT FROM godmode.trees WHERE root_id = ANY ($1) ORDER BY root_id FOR UPDATE',
};

/** Whether a table named `task` has been undone, or would be if it or an ancestor that is still live did not succeed. */
export const MAY_BE_UNDONE = `(task.undo_id IS NOT NULL OR (task.has_undo AND EXISTS (
  SELECT FROM godmode.tasks above WHERE above.id = ANY (task.ancestors || task.id) AND above.has_undo
    AND above.state::text <> 'succeeded')))`;

/** Whether a table named `task` has recorded nothing that ties it to the code it began on. The approval of its start does not, nor a reply of the gateway. */
export const IS_UNBOUND = `(NOT task.has_undo AND task.undoes IS NULL
  AND NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = task.id AND kind <> 'model' AND (attempt > 0 OR approval_id IS NULL)))`;
