// Changes to how recorded steps are replayed. These run under the lock of the task's tree, or of the undo that replays it.
import { batchStatement } from '../../../platform/index.js';
import { detachChildren, setStepsEnded } from '../../tasks/store/index.js';
import { STEP_REF, type StepRef } from './step-sql.js';
import { ATTEMPT_STEP, type AttemptStep } from './undo-sql.js';

/** Puts steps that are `kept`, `owed` or `displaced` last in the order. A task may have one of them in a batch. */
export const REPOSITION_STEPS = batchStatement<AttemptStep>(
  'reposition steps',
  ATTEMPT_STEP,
  (given) => `
    WITH moved AS (
      UPDATE godmode.steps step SET position = task.steps_ended + 1, rule = NULL, asked_after = task.steps_ended
      FROM ${given} JOIN godmode.tasks task ON task.id = given.task_id
      WHERE step.task_id = given.task_id AND step.name = given.name AND rule IN ('kept', 'owed', 'displaced') AND position IS NOT NULL
        AND task.attempt = given.attempt AND task.state::text = 'running'
      RETURNING step.task_id, position)
    ${setStepsEnded('moved')}`,
);

/** A skipped step is not undone either. Those that followed it are displaced, since a new step may come before them. */
export const SKIP_STEPS = batchStatement<StepRef>(
  'skip steps',
  STEP_REF,
  (given) => `
    WITH given AS MATERIALIZED (SELECT * FROM ${given}),
    forgotten AS (
      DELETE FROM godmode.undoable_steps step USING given WHERE step.task_id = given.task_id AND step.name = given.name),
    skipped AS (
      UPDATE godmode.steps step SET rule = 'skipped', skipped_after = task.attempt
      FROM given JOIN godmode.tasks task ON task.id = given.task_id
      WHERE step.task_id = given.task_id AND step.name = given.name RETURNING step.task_id, position)
    UPDATE godmode.steps step SET rule = 'displaced'
    FROM (SELECT task_id, min(position) AS position FROM skipped GROUP BY task_id) first
    WHERE step.task_id = first.task_id AND coalesce(asked_after + 1, step.position, 2e9) > first.position
      AND rule IS NULL AND kind NOT IN ('patch', 'model') AND name NOT IN (SELECT name FROM given)`,
);

/** `deleted` is a table with the `task_id`, `name` and `attempt` of steps that are to run anew, with new replies from models. */
export const noteDropped = (deleted: string) => `
  INSERT INTO godmode.dropped_steps SELECT task_id, name, attempt FROM ${deleted}
  ON CONFLICT (task_id, name) DO UPDATE SET attempt = excluded.attempt`;

/** Deletes steps, so that the handler may ask for them anew. Their children stay in the tree, under another step name. */
export const DROP_STEPS = batchStatement<StepRef>(
  'drop steps',
  STEP_REF,
  (given) => `
    WITH dropped AS (
      DELETE FROM godmode.steps step USING ${given} WHERE step.task_id = given.task_id AND step.name = given.name
      RETURNING step.task_id, step.name, step.attempt),
    remembered AS (${noteDropped('dropped')}),
    pages AS (
      DELETE FROM godmode.map_results page USING dropped WHERE page.task_id = dropped.task_id AND page.step = dropped.name)
    ${detachChildren('dropped')}`,
);
