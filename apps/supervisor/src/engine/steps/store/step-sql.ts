// A wait is a step that has not ended. These all run under the tree's lock.
import { LIMITS, type Shortfall, type StepKind, type StepOutcome } from '#protocol';
import { batchStatement, type Columns } from '../../../platform/index.js';
import { RECORD_EVENTS } from '../../events/store/index.js';
import {
  nowPlusMs,
  clearOpenSteps,
  countEndedSteps,
  countOpenedSteps,
  withTreesLocked,
} from '../../tasks/store/index.js';

export interface StepRef {
  taskId: string;
  name: string;
}

export const STEP_REF: Columns<StepRef> = {
  task_id: ['uuid', ({ taskId }) => taskId],
  name: ['text', ({ name }) => name],
};

/** The note of a step's event. The arguments are SQL. It is joined as text, which is cheaper than `json_build_object`. */
export const stepNote = (name: string, kind: string, state: string) =>
  `'{"name":' || to_json(${name})::text || ',"kind":"' || ${kind} || '","state":"' || ${state} || '"}'`;

/** Part of the statement that stores an attempt's reports, given a table of them. */
export const insertDoneSteps = (reports: string) => `
  INSERT INTO godmode.steps (task_id, name, kind, attempt, position, asked_after, outcome, result, started_at, finished_at)
  SELECT task_id, step, 'step', attempt, position, asked_after, outcome, encrypted,
         now() - took_ms * interval '1 ms', now()
  FROM ${reports} WHERE step IS NOT NULL ON CONFLICT DO NOTHING`;

export interface NewStep extends StepRef {
  kind: StepKind;
  /** The attempt that asks. Nothing is opened if it is no longer the task's latest. */
  attempt: number;
  askedAfter?: number;
  wakeInMs?: number;
  children?: number;
  /** For a map: it gives only states and ids. */
  omitsOutputs?: boolean;
  /** For a question: how many answers are enough. */
  wanted?: number;
  approvalId?: string;
  request?: Buffer;
  shortfall?: Shortfall;
}

export const OPEN_STEPS = batchStatement<NewStep>(
  'open steps',
  {
    ...STEP_REF,
    kind: ['text', ({ kind }) => kind],
    attempt: ['int', ({ attempt }) => attempt],
    asked_after: ['int', ({ askedAfter }) => askedAfter],
    wake_ms: ['float8', ({ wakeInMs }) => wakeInMs],
    pending: ['int', ({ children }) => children],
    omits_outputs: ['boolean', ({ omitsOutputs = false }) => omitsOutputs],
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
      INSERT INTO godmode.steps
        (task_id, name, kind, attempt, wake_at, pending, omits_outputs, wanted, approval_id, tenant, request, shortfall,
         asked_after)
      SELECT task_id, name, kind, attempt, ${nowPlusMs('wake_ms')}, pending, omits_outputs, wanted, approval_id, tenant,
             request, shortfall, asked_after
      FROM fresh),
    counted AS (${countOpenedSteps('fresh')})
    SELECT n FROM fresh`,
);

export interface EncryptedEnding extends StepRef {
  rootId: string;
  outcome: StepOutcome;
  encrypted: Buffer | null;
}

/** Skips a step that is not open. */
export const END_STEPS = batchStatement<EncryptedEnding>(
  'end steps',
  {
    ...STEP_REF,
    root_id: ['uuid', ({ rootId }) => rootId],
    outcome: ['text', ({ outcome }) => outcome],
    encrypted: ['bytea', ({ encrypted }) => encrypted],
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
      SET finished_at = now(), position = ending.position, outcome = ending.outcome, result = encrypted
      FROM ending WHERE step.task_id = ending.task_id AND step.name = ending.name),
    counted AS (${countEndedSteps('ending')}),
    new_events AS (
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
    ${clearOpenSteps('$1')}`,
};

export interface Countdown extends StepRef {
  rootId: string;
  count: number;
  /** How many of them have answered, if they were asked a question. */
  answers?: number;
  /** The size of their results. */
  bytes?: number;
}

export const CHILD_RESULT = `FROM godmode.payloads WHERE task_id = child.id AND kind = 'result'`;

/** The size of the results of a table named `child`. */
export const CHILD_BYTES = `coalesce(sum((SELECT octet_length(data) ${CHILD_RESULT})), 0)::float8`;

/** A step that has no children left, or has enough answers, or whose children's results are too large. */
export interface DueStep {
  kind: StepKind;
  pending: number;
  omitsOutputs: boolean;
  bytes: number;
  maxBytes: number;
}

// A large map may take the room that the task's other large maps have left.
const MAX_CHILD_BYTES = `
  CASE WHEN kind = 'map' AND bytes > ${LIMITS.mapBytes} THEN ${LIMITS.pagedMapBytes} - (
    SELECT coalesce(sum(other.child_bytes), 0) FROM godmode.steps other
    WHERE other.task_id = sized.task_id AND other.name <> sized.name AND other.kind = 'map'
      AND other.child_bytes > ${LIMITS.mapBytes} AND coalesce(other.outcome, '') NOT IN ('failed', 'abandoned'))
  ELSE ${LIMITS.mapBytes} END::float8`;

// The running count is a little low, and misses what an earlier release counted down, so the last child sums it all.
export const COUNT_DOWN = batchStatement<Countdown>(
  'count children down',
  {
    ...STEP_REF,
    count: ['int', ({ count }) => count],
    answers: ['int', ({ answers = 0 }) => answers],
    added: ['float8', ({ bytes = 0 }) => bytes],
  },
  (given) => `
    WITH sized AS (
      UPDATE godmode.steps step SET pending = pending - count, wanted = wanted - answers,
        child_bytes = CASE WHEN omits_outputs THEN 0 WHEN pending > count THEN child_bytes + added ELSE
          (SELECT ${CHILD_BYTES} FROM godmode.tasks child WHERE child.parent_id = given.task_id AND child.step = given.name) END
      FROM ${given} WHERE step.task_id = given.task_id AND step.name = given.name AND outcome IS NULL
      RETURNING n, step.task_id, step.name, kind, pending, wanted, omits_outputs, child_bytes AS bytes)
    SELECT n, kind, pending, omits_outputs AS "omitsOutputs", bytes, max_bytes AS "maxBytes"
    FROM sized, LATERAL (SELECT ${MAX_CHILD_BYTES} AS max_bytes OFFSET 0) allowed
    WHERE pending = 0 OR wanted <= 0 OR bytes > max_bytes`,
);
