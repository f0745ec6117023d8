// What a retry or a fork does to recorded steps. These all run under the tree's lock.
import { batchStatement } from '../../../platform/index.js';
import { CHILD_BYTES } from './step-sql.js';
import { StepRow } from './step.entity.js';

export interface Redo {
  taskId: string;
  names: string[];
  /** The task is about to be retried, so the steps whose functions threw are deleted now. */
  isRetried: boolean;
}

export const MARK_REDO = batchStatement<Redo>(
  'mark steps to redo',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    names: ['jsonb', ({ names }) => JSON.stringify(names)],
    is_retried: ['boolean', ({ isRetried }) => isRetried],
  },
  (given) => `
    WITH unsuccessful AS MATERIALIZED (
      SELECT task_id, name, names ? name AS is_named, is_retried AND kind = 'step' AND names ? name AS is_deleted
      FROM ${given} JOIN godmode.steps USING (task_id) WHERE outcome IN ('failed', 'partial', 'timed_out')),
    deleted AS (
      DELETE FROM godmode.steps step USING unsuccessful
      WHERE step.task_id = unsuccessful.task_id AND step.name = unsuccessful.name AND is_deleted)
    UPDATE godmode.steps step SET redo = is_named FROM unsuccessful
    WHERE step.task_id = unsuccessful.task_id AND step.name = unsuccessful.name AND NOT is_deleted`,
);

const CHILDREN = 'FROM godmode.tasks child WHERE child.parent_id = step.task_id AND child.step = step.name';

// A step with children waits again for those that did not succeed. Any other is deleted, so the handler runs it again.
export const REOPEN_STEPS = {
  name: 'reopen steps',
  text: `
    WITH deleted AS (
      DELETE FROM godmode.steps step WHERE task_id = ANY ($1) AND redo AND NOT EXISTS (SELECT ${CHILDREN}))
    UPDATE godmode.steps step
    SET finished_at = NULL, outcome = NULL, position = NULL, result = NULL, redo = false,
        child_bytes = (SELECT ${CHILD_BYTES} ${CHILDREN} AND child.state::text = 'succeeded' AND NOT omits_outputs),
        pending = (SELECT count(*) ${CHILDREN} AND child.state::text <> 'succeeded')
    WHERE task_id = ANY ($1) AND (redo OR kind = 'graph') AND EXISTS (SELECT ${CHILDREN})
    RETURNING task_id AS "taskId", name, (SELECT root_id FROM godmode.tasks WHERE id = task_id) AS "rootId", 0 AS count`,
};

export const COPY_STEPS = batchStatement<StepRow>(
  'copy steps',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    name: ['text', ({ name }) => name],
    kind: ['text', ({ kind }) => kind],
    position: ['int', ({ position }) => position],
    outcome: ['text', ({ outcome }) => outcome],
    result: ['bytea', ({ result }) => result],
    child_bytes: ['float8', ({ childBytes }) => childBytes],
  },
  (given) => `
    INSERT INTO godmode.steps (task_id, name, kind, attempt, position, outcome, result, child_bytes, finished_at)
    SELECT task_id, name, kind, 0, position, outcome, result, child_bytes, now() FROM ${given}`,
);
