// What a retry or a fork does to recorded steps. These all run under the tree's lock.
import type { FailedOutcome } from '#protocol';
import { batchStatement } from '../../../platform/index.js';
import { noteRetried } from '../../tasks/store/index.js';
import { noteDropped } from './replay-sql.js';
import { CHILD_BYTES, STEP_REF, type StepRef } from './step-sql.js';
import { StepRow } from './step.entity.js';

/** What a failed attempt has said about its steps. */
export interface Redo extends Pick<FailedOutcome, 'redo' | 'spent' | 'owed' | 'actedOn'> {
  taskId: string;
  /** The task is about to be retried, so the steps whose functions threw are deleted now. */
  isRetried: boolean;
}

// A worker of 0.1.0, which reports no `asked_after`, does not say which steps followed the failure. Their times do.
const FIRST_FAILURE = `
  SELECT min(finished_at) AS failed_at FROM godmode.steps
  WHERE task_id = given.task_id AND again ? name AND asked_after IS NULL`;

// As an object, since looking a name up in a `jsonb` array would scan it.
const nameSet = (names: string[] = []) =>
  JSON.stringify(Object.fromEntries(names.map((name) => [name, true])));

export const MARK_REDO = batchStatement<Redo>(
  'mark steps to redo',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    again: ['jsonb', ({ redo }) => nameSet(redo)],
    spent: ['jsonb', ({ spent }) => nameSet(spent)],
    owed: ['jsonb', ({ owed }) => nameSet(owed)],
    stands: ['text', ({ actedOn }) => actedOn],
    is_retried: ['boolean', ({ isRetried }) => isRetried],
  },
  (given) => `
    WITH affected AS MATERIALIZED (
      SELECT task_id, name, (again ? name OR spent ? name) AND NOT is_retried AS is_redone, owed ? name OR follows_failure AS is_owed,
             name = stands IS TRUE AS is_acted_on, is_retried AND kind = 'step' AND again ? name AS is_deleted
      FROM ${given} CROSS JOIN LATERAL (${FIRST_FAILURE}) failure JOIN godmode.steps USING (task_id),
           LATERAL (SELECT failed_at IS NOT NULL AND started_at >= failed_at AND kind <> 'model' AND NOT again ? name) inferred (follows_failure)
      WHERE redo OR again ? name OR spent ? name OR owed ? name OR follows_failure OR name = stands),
    deleted AS (
      DELETE FROM godmode.steps step USING affected
      WHERE step.task_id = affected.task_id AND step.name = affected.name AND is_deleted
      RETURNING step.task_id, step.name, step.attempt),
    noted AS (${noteRetried('deleted')}),
    remembered AS (${noteDropped('deleted')})
    UPDATE godmode.steps step
    SET redo = is_redone, acted_on = is_acted_on, rule = coalesce(rule, CASE WHEN is_owed THEN 'owed' END) FROM affected
    WHERE step.task_id = affected.task_id AND step.name = affected.name AND NOT is_deleted`,
);

/** After an undo: a step with children is marked to be reopened, and one that a fork kept is answered by name again. */
export const REWIND_STEPS = batchStatement<StepRef & { isKept: boolean }>(
  'rewind steps',
  { ...STEP_REF, is_kept: ['boolean', ({ isKept }) => isKept] },
  (given) => `
    UPDATE godmode.steps step SET redo = NOT is_kept, rule = CASE WHEN is_kept THEN 'kept' ELSE rule END
    FROM ${given} WHERE step.task_id = given.task_id AND step.name = given.name`,
);

const CHILDREN = 'FROM godmode.tasks child WHERE child.parent_id = step.task_id AND child.step = step.name';

// A step with children waits again for those that did not succeed. Any other is deleted, so the handler runs it again.
export const REOPEN_STEPS = {
  name: 'reopen steps',
  text: `
    WITH deleted AS (
      DELETE FROM godmode.steps step WHERE task_id = ANY ($1) AND redo AND NOT EXISTS (SELECT ${CHILDREN})
      RETURNING task_id, name, attempt),
    noted AS (${noteRetried('deleted')}),
    remembered AS (${noteDropped('deleted')})
    UPDATE godmode.steps step
    SET finished_at = NULL, outcome = NULL, position = NULL, result = NULL, redo = false,
        child_bytes = (SELECT ${CHILD_BYTES} ${CHILDREN} AND child.state::text = 'succeeded' AND NOT omits_outputs),
        pending = (SELECT count(*) ${CHILDREN} AND child.state::text <> 'succeeded')
    WHERE task_id = ANY ($1) AND (redo OR kind = 'graph') AND EXISTS (SELECT ${CHILDREN})
    RETURNING task_id AS "taskId", name, (SELECT root_id FROM godmode.tasks WHERE id = task_id) AS "rootId", 0 AS count`,
};

/** A replay gives kept steps new positions one by one, so their order is also kept in their starts, a microsecond apart. */
export const COPY_STEPS = batchStatement<StepRow & { stepsAfter: number }>(
  'copy steps',
  {
    task_id: ['uuid', ({ taskId }) => taskId],
    name: ['text', ({ name }) => name],
    kind: ['text', ({ kind }) => kind],
    position: ['int', ({ position }) => position],
    asked_after: ['int', ({ kind, askedAfter }) => (kind === 'model' ? askedAfter : null)],
    outcome: ['text', ({ outcome }) => outcome],
    result: ['bytea', ({ result }) => result],
    child_bytes: ['float8', ({ childBytes }) => childBytes],
    steps_after: ['int', ({ stepsAfter }) => stepsAfter],
  },
  (given) => `
    INSERT INTO godmode.steps
      (task_id, name, kind, attempt, position, asked_after, outcome, result, child_bytes, started_at, finished_at, rule)
    SELECT task_id, name, kind, 0, position, asked_after, outcome, result, child_bytes,
           now() - steps_after * interval '1 microsecond', now(), 'kept' FROM ${given}`,
);
