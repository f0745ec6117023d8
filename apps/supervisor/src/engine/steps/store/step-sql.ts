// A wait is a step that has not ended. These all run under the tree's lock.
import type { Shortfall, StepKind, StepOutcome } from '#protocol';
import { batchStatement, type Columns } from '../../../platform/index.js';
import { stepNote } from '../../tasks/state/index.js';
import { after, RECORD_EVENTS, withTreesLocked } from '../../tasks/store/index.js';

export interface StepRef {
  taskId: string;
  name: string;
}

export const STEP_REF: Columns<StepRef> = {
  task_id: ['uuid', ({ taskId }) => taskId],
  name: ['text', ({ name }) => name],
};

export interface StepOpening extends StepRef {
  kind: StepKind;
  /** The attempt that asks. Nothing is opened if it is no longer the task's latest. */
  attempt: number;
  wakeInMs?: number;
  children?: number;
  /** For a question: how many answers are enough. */
  wanted?: number;
  approvalId?: string;
  request?: Buffer;
  shortfall?: Shortfall;
}

export const OPEN_STEPS = batchStatement<StepOpening>(
  'open steps',
  {
    ...STEP_REF,
    kind: ['text', ({ kind }) => kind],
    attempt: ['int', ({ attempt }) => attempt],
    wake_ms: ['float8', ({ wakeInMs }) => wakeInMs],
    pending: ['int', ({ children }) => children],
    wanted: ['int', ({ wanted }) => wanted],
    approval_id: ['uuid', ({ approvalId }) => approvalId],
    request: ['bytea', ({ request }) => request],
    shortfall: ['json', ({ shortfall }) => shortfall && JSON.stringify(shortfall)],
  },
  (given) => `
    WITH fresh AS MATERIALIZED (
      SELECT DISTINCT ON (given.task_id, given.name) given.*, task.tenant
      FROM ${given} JOIN godmode.tasks task ON task.id = given.task_id
      WHERE task.attempt = given.attempt AND (task.state::text = 'running' OR kind = 'graph')
        AND NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = given.task_id AND name = given.name)),
    opened AS (
      INSERT INTO godmode.steps (task_id, name, kind, attempt, wake_at, pending, wanted, approval_id, tenant, request, shortfall)
      SELECT task_id, name, kind, attempt, ${after('wake_ms')}, pending, wanted, approval_id, tenant, request, shortfall
      FROM fresh),
    counted AS (
      UPDATE godmode.tasks task SET open_steps = open_steps + added.count
      FROM (SELECT task_id, count(*) FROM fresh GROUP BY task_id) added WHERE task.id = added.task_id)
    SELECT n FROM fresh`,
);

export interface SealedEnding extends StepRef {
  rootId: string;
  outcome: StepOutcome;
  sealed: Buffer | null;
}

/** Passes over a step that is not open. */
export const END_STEPS = batchStatement<SealedEnding>(
  'end steps',
  {
    ...STEP_REF,
    root_id: ['uuid', ({ rootId }) => rootId],
    outcome: ['text', ({ outcome }) => outcome],
    sealed: ['bytea', ({ sealed }) => sealed],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    ending AS MATERIALIZED (
      SELECT locked.*, open.kind, task.attempt,
             task.steps_ended + row_number() OVER (PARTITION BY locked.task_id ORDER BY n)::int AS position
      FROM locked JOIN godmode.tasks task ON task.id = locked.task_id,
      LATERAL (SELECT kind, finished_at FROM godmode.steps
               WHERE task_id = locked.task_id AND name = locked.name LIMIT 1) open
      WHERE open.finished_at IS NULL),
    ended AS (
      UPDATE godmode.steps step
      SET finished_at = now(), position = ending.position, outcome = ending.outcome, result = sealed
      FROM ending WHERE step.task_id = ending.task_id AND step.name = ending.name),
    counted AS (
      UPDATE godmode.tasks task SET steps_ended = latest.position, open_steps = open_steps - latest.count
      FROM (SELECT task_id, max(position) AS position, count(*) FROM ending GROUP BY task_id) latest
      WHERE task.id = latest.task_id),
    happened AS (
      SELECT root_id, tree_seq, n, task_id, attempt, 'step' AS type, NULL::bytea AS data,
             ${stepNote('name', 'kind', 'outcome')} AS note
      FROM ending),
    ${RECORD_EVENTS}
    SELECT n FROM ending`,
);

export const ABANDON_STEPS = {
  name: 'abandon steps',
  text: `
    WITH abandoned AS (
      UPDATE godmode.steps SET finished_at = now(), outcome = 'abandoned', redo = true
      WHERE task_id = ANY ($1) AND outcome IS NULL)
    UPDATE godmode.tasks SET open_steps = 0 WHERE id = ANY ($1)`,
};

export interface Redo {
  taskId: string;
  names: string[];
  /** The task is about to be retried, and so its functions that threw are forgotten now. */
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
    WITH setback AS MATERIALIZED (
      SELECT task_id, name, names ? name AS is_named, is_retried AND kind = 'step' AND names ? name AS is_forgotten
      FROM ${given} JOIN godmode.steps USING (task_id) WHERE outcome IN ('failed', 'partial', 'timed_out')),
    forgotten AS (
      DELETE FROM godmode.steps step USING setback
      WHERE step.task_id = setback.task_id AND step.name = setback.name AND is_forgotten)
    UPDATE godmode.steps step SET redo = is_named FROM setback
    WHERE step.task_id = setback.task_id AND step.name = setback.name AND NOT is_forgotten`,
);
