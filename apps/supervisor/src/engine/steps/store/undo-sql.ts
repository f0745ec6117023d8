// Which steps have something to undo. These all run under the tree's lock.
import { batchStatement, type Columns } from '../../../platform/index.js';
import { markHasUndo, markWasUndone } from '../../tasks/store/index.js';
import { STEP_REF, type StepRef } from './step-sql.js';

export interface AttemptStep extends StepRef {
  attempt: number;
}

export const ATTEMPT_STEP: Columns<AttemptStep> = { ...STEP_REF, attempt: ['int', ({ attempt }) => attempt] };

/** Records that steps with `undo` have begun, and so has every step that waits above them. Skips a superseded attempt's. */
export const BEGIN_STEPS = batchStatement<AttemptStep>(
  'begin steps',
  ATTEMPT_STEP,
  (given) => `
    WITH live AS MATERIALIZED (
      SELECT n, task_id, name, task.ancestors || task.id AS line FROM ${given} JOIN godmode.tasks task ON task.id = task_id
      WHERE task.attempt = given.attempt AND task.state::text = 'running'),
    above AS MATERIALIZED (
      SELECT DISTINCT task.id, task.parent_id, task.step, task.has_undo
      FROM live JOIN godmode.tasks task ON task.id = ANY (line) WHERE task.finished_at IS NULL),
    recorded AS (
      INSERT INTO godmode.undoable_steps (task_id, name, has_children)
      SELECT task_id, name, has_children FROM (
        SELECT n, task_id, name, false AS has_children FROM live
        UNION ALL SELECT DISTINCT 0, parent_id, step, true FROM above WHERE parent_id IN (SELECT id FROM above)) begun
      ORDER BY n ON CONFLICT DO NOTHING),
    marked AS (${markHasUndo('ARRAY(SELECT id FROM above WHERE NOT has_undo)')})
    SELECT n FROM live`,
);

/** Whether a table named `step` has something to undo. */
export const IS_UNDOABLE = `EXISTS (
  SELECT FROM godmode.undoable_steps undoable WHERE undoable.task_id = step.task_id AND undoable.name = step.name)`;

/** Gives the undone steps of a task and its descendants new idempotency keys. Takes the task's id and its root's. */
export const COUNT_UNDONE = {
  name: 'count undone steps',
  text: `
    WITH RECURSIVE undone AS (
      SELECT id, coalesce(key_seed, id) AS key_seed, undo_id FROM godmode.tasks WHERE id = $1
      UNION ALL
      SELECT child.id, coalesce(child.key_seed, child.id), child.undo_id
      FROM undone JOIN godmode.tasks child ON child.parent_id = undone.id WHERE child.has_undo),
    gone AS (
      DELETE FROM godmode.undoable_steps step USING undone WHERE step.task_id = undone.id AND undo_id IS NOT NULL
      RETURNING key_seed, name, has_children),
    counted AS (
      INSERT INTO godmode.undone_steps AS known (root_id, key_seed, name, count)
      SELECT DISTINCT $2::uuid, key_seed, name, 1 FROM gone WHERE NOT has_children
      ON CONFLICT (root_id, key_seed, name) DO UPDATE SET count = known.count + 1)
    ${markWasUndone('ARRAY(SELECT id FROM undone WHERE undo_id IS NOT NULL)')}`,
};

const LEFT_TO_UNDO = `
  FROM godmode.undoable_steps undoable WHERE task_id = $2 AND NOT EXISTS (
    SELECT FROM godmode.steps WHERE task_id = $1 AND name = undoable.name AND outcome = 'succeeded' OFFSET 0)`;

/** These take an undo's id and its origin's. */
export const NEXT_TO_UNDO = {
  name: 'next step to undo',
  text: `SELECT name, has_children AS "hasChildren" ${LEFT_TO_UNDO} ORDER BY seq DESC LIMIT 1`,
};

export const OWN_STEP_TO_UNDO = {
  name: 'step to undo that has no children',
  text: `SELECT name ${LEFT_TO_UNDO} AND NOT has_children LIMIT 1`,
};
