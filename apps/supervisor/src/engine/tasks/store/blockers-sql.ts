// A task is postponed while it could overlap with earlier work: it is queued, but has no job yet.
import { GRAPH_AGENT } from '#protocol';

/** A task whose step functions may still be running, or an undo that must come first. */
export type Blocker = { type: 'lingering' | 'undo'; taskId: string };

const LINGERING = `SELECT json_build_object('type', 'lingering', 'taskId', other.id) FROM godmode.tasks other`;

// By the undo's root, since the nodes of a graph's undo have no parent that runs. For the same reason they wait for an
// undo that has failed, where a parent's undo would fail in its turn.
const BELOW_ORIGIN = `
  SELECT coalesce(
    (${LINGERING} WHERE other.lingering_since IS NOT NULL AND other.root_id = task.undoes_root
       AND root.undoes = ANY (other.ancestors || other.id) LIMIT 1),
    (SELECT json_build_object('type', 'undo', 'taskId', other.id) FROM godmode.tasks other
     WHERE EXISTS (SELECT FROM godmode.tasks WHERE parent_id = root.undoes)
       AND other.undoes_root = task.undoes_root AND other.state <> 'succeeded' AND other.parent_id IS NULL
       AND (other.finished_at IS NULL OR task.parent_id IS NOT NULL AND root.agent = '${GRAPH_AGENT}')
       AND (SELECT root.undoes = ANY (ancestors) FROM godmode.tasks WHERE id = other.undoes) LIMIT 1))
  FROM godmode.tasks root WHERE root.id = task.root_id`;

/** Selects the `Blocker`, if any, of a table named `task`. */
export const BLOCKER = `
  CASE WHEN task.lingering_since IS NOT NULL THEN json_build_object('type', 'lingering', 'taskId', task.id)
       WHEN task.undoes IS NOT NULL THEN (${BELOW_ORIGIN}) END`;

export const POSTPONE = {
  name: 'postpone tasks',
  text: 'UPDATE godmode.tasks SET postponed_at = now(), gated = true WHERE id = ANY ($1)',
};

export const UNBLOCKED_POSTPONED = {
  name: 'postponed tasks that may start',
  text: `SELECT id, root_id AS "rootId" FROM godmode.tasks task WHERE postponed_at IS NOT NULL AND ${BLOCKER} IS NULL LIMIT $1`,
};

export const END_POSTPONEMENT = {
  name: 'end the postponement of tasks',
  text: `
    UPDATE godmode.tasks task SET postponed_at = NULL
    WHERE id = ANY ($1) AND postponed_at IS NOT NULL AND ${BLOCKER} IS NULL RETURNING id`,
};

export const END_LINGERING = {
  name: 'note that attempts have stopped',
  text: `
    UPDATE godmode.tasks task SET lingering_since = NULL FROM unnest($1::uuid[], $2::int[]) AS given (id, attempt)
    WHERE task.id = given.id AND task.attempt = given.attempt`,
};
