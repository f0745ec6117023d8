// The gateway's replies, as steps. Each is matched by its request, and taken once in each run of its task.
import type { AttemptRef } from '#protocol';
import { batchStatement, lookUp, type Sql, unindexed } from '../../../platform/index.js';
import { RECORD_EVENTS } from '../../events/store/index.js';
import { withTreesLocked } from '../../tasks/store/index.js';
import { STEP_REF, stepNote, type StepRef } from './step-sql.js';

/** A reply that has been on its way for this long is taken to have died with its replica. */
const SENDING_MS = 3000;

/** Leaves room after each attempt for the attempts of its undo. */
const runOf = (attempt: string) => `(${attempt}::bigint << 20)`;

/** To lose one of these writes in a crash only gives a reply to an equal request again. */
const WITHOUT_FLUSH = `set_config('synchronous_commit', 'off', true) IS NOT NULL`;

export interface ModelStepRef extends StepRef {
  /** The run that has taken it. */
  run: number;
}

/** Where the reply to a request that the record lacks is to be stored. */
export interface ReplyPlace extends AttemptRef {
  rootId: string;
  run: number;
  requestKey: string;
  inside?: string;
  /** The position of the last step that had ended when the request came. */
  askedAfter: number;
  startedAt: Date;
}

// A step that was taken out of the record is meant to run anew, so the replies inside it do not count.
const CANDIDATES = `
  FROM godmode.model_steps reply WHERE task_id = (SELECT source FROM own) AND request_key = $3
    AND (inside IS NULL OR taken_in >> 20 > coalesce(
      (SELECT attempt FROM godmode.dropped_steps WHERE task_id = reply.task_id AND name = reply.inside), 0))`;

/** Takes the task, its attempt, the request's key and the step that it is inside. An undo replays its origin's replies. */
export const TAKE_REPLY = {
  name: 'take a reply of the gateway',
  text: `
    WITH own AS MATERIALIZED (
      SELECT task.root_id, task.steps_ended, origin.id IS NOT NULL AS is_undo, coalesce(origin.id, task.id) AS source,
             coalesce(${runOf('origin.attempt')} + task.attempt, ${runOf('task.attempt')}) AS run
      FROM godmode.tasks task LEFT JOIN godmode.tasks origin ON ${lookUp('origin.id', 'task.undoes')} AND $4::text IS NULL
      WHERE task.id = $1 AND task.attempt = $2 AND task.state::text = 'running'),
    sending AS MATERIALIZED (
      SELECT name, sending_since < now() - interval '${SENDING_MS} ms' AS is_lost
      ${CANDIDATES} AND sending_since IS NOT NULL AND ${unindexed('taken_in = (SELECT run FROM own)')}),
    free AS MATERIALIZED (
      SELECT name, taken_in = 0 AS is_kept ${CANDIDATES} AND taken_in < (SELECT run FROM own)
      ORDER BY taken_in DESC, seq LIMIT 1 FOR UPDATE SKIP LOCKED),
    taken AS (
      UPDATE godmode.model_steps SET taken_in = (SELECT run FROM own), sending_since = now()
      WHERE task_id = (SELECT source FROM own)
        AND name = coalesce((SELECT min(name) FROM sending WHERE is_lost), (SELECT name FROM free))
        AND (taken_in < (SELECT run FROM own) OR sending_since < now() - interval '${SENDING_MS} ms') AND ${WITHOUT_FLUSH}
      RETURNING name),
    placed AS (
      UPDATE godmode.steps SET asked_after = (SELECT steps_ended FROM own)
      WHERE task_id = $1 AND name = (SELECT name FROM free JOIN taken USING (name) WHERE is_kept))
    SELECT source AS "taskId", root_id AS "rootId", run::float8, steps_ended AS "askedAfter", is_undo AS "isUndo", now() AS "startedAt",
           EXISTS (SELECT FROM sending) AS "isSending", taken.name,
           (SELECT result FROM godmode.steps WHERE task_id = source AND name = taken.name)
    FROM own LEFT JOIN taken ON true`,
};

export interface NewModelStep extends ReplyPlace {
  name: string;
  encrypted: Buffer;
  callsKey?: string;
}

/** A reply that has been paid for is kept even if its attempt has just ended, for the next one. */
export const ADD_MODEL_STEPS = batchStatement<NewModelStep>(
  'add replies of the gateway',
  {
    ...STEP_REF,
    root_id: ['uuid', ({ rootId }) => rootId],
    attempt: ['int', ({ attempt }) => attempt],
    run: ['bigint', ({ run }) => run],
    request_key: ['text', ({ requestKey }) => requestKey],
    calls_key: ['text', ({ callsKey }) => callsKey],
    inside: ['text', ({ inside }) => inside],
    asked_after: ['int', ({ askedAfter }) => askedAfter],
    started_at: ['timestamptz', ({ startedAt }) => startedAt],
    encrypted: ['bytea', ({ encrypted }) => encrypted],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    fresh AS MATERIALIZED (
      SELECT locked.* FROM locked, LATERAL (
        SELECT FROM godmode.tasks task WHERE task.id = task_id AND task.attempt = locked.attempt AND finished_at IS NULL
        FOR SHARE) live
      WHERE NOT EXISTS (SELECT FROM godmode.steps WHERE task_id = locked.task_id AND name = locked.name OFFSET 0)),
    stored AS (
      INSERT INTO godmode.steps (task_id, name, kind, attempt, asked_after, outcome, result, started_at, finished_at)
      SELECT task_id, name, 'model', attempt, asked_after, 'succeeded', encrypted, started_at, now() FROM fresh),
    keyed AS (
      INSERT INTO godmode.model_steps (task_id, name, request_key, calls_key, inside, taken_in, sending_since)
      SELECT task_id, name, request_key, calls_key, inside, run, now() FROM fresh ORDER BY n),
    new_events AS (
      SELECT root_id, tree_seq, n, task_id, attempt, 'step' AS type, NULL::bytea AS data,
             ${stepNote('name', "'model'", "'succeeded'")} AS note
      FROM fresh),
    ${RECORD_EVENTS}
    SELECT n FROM fresh`,
);

export type Delivery = ModelStepRef & { isDelivered: boolean };

export const NOTE_DELIVERIES = batchStatement<Delivery>(
  'note deliveries of replies',
  {
    ...STEP_REF,
    run: ['bigint', ({ run }) => run],
    is_delivered: ['boolean', ({ isDelivered }) => isDelivered],
  },
  (given) => `
    UPDATE godmode.model_steps reply SET sending_since = NULL, taken_in = run - (NOT is_delivered)::int
    FROM ${given} WHERE ${lookUp('reply.task_id', 'given.task_id')} AND ${lookUp('reply.name', 'given.name')}
      AND ${unindexed('taken_in = run')} AND ${WITHOUT_FLUSH}`,
);

/**
 * After a program's own failure, its last reply may be the cause, and is asked for anew. It stands if a step has
 * followed it, or a call that a provider failed or a supervisor lost.
 */
export const DISCARD_LAST_REPLIES = batchStatement<AttemptRef>(
  'discard last replies of the gateway',
  { id: ['uuid', ({ taskId }) => taskId], attempt: ['int', ({ attempt }) => attempt] },
  (given) => `
    UPDATE godmode.model_steps reply SET request_key = NULL
    FROM ${given} JOIN godmode.tasks task ON ${lookUp('task.id', 'given.id')}, LATERAL (
      SELECT name FROM godmode.model_steps WHERE task_id = given.id AND inside IS NULL
        AND ${unindexed(`taken_in = ${runOf('given.attempt')}`)} ORDER BY seq DESC LIMIT 1) last
    WHERE ${lookUp('reply.task_id', 'given.id')} AND ${lookUp('reply.name', 'last.name')}
      AND task.attempt = given.attempt AND task.state::text = 'running' AND task.open_steps = 0
      AND task.steps_ended = (SELECT asked_after FROM godmode.steps WHERE task_id = given.id AND name = last.name)
      AND NOT EXISTS (
        SELECT FROM godmode.program_steps WHERE task_id = given.id AND attempt = given.attempt AND state = 'running'
          AND began_at > (SELECT started_at FROM godmode.steps WHERE task_id = given.id AND name = last.name))
      AND (SELECT attempt = given.attempt AND coalesce(outcome, 'lost') NOT IN ('ok', 'aborted', 'rejected') FROM godmode.model_calls
           WHERE task_id = given.id ORDER BY n DESC LIMIT 1) IS NOT TRUE`,
);

const COPY = {
  name: 'copy replies of the gateway',
  text: `
    INSERT INTO godmode.model_steps (task_id, name, request_key, calls_key, taken_in)
    SELECT $1, name, request_key, calls_key, 0 FROM godmode.model_steps reply
    WHERE task_id = $2 AND EXISTS (SELECT FROM godmode.steps WHERE task_id = $1 AND name = reply.name OFFSET 0) ORDER BY seq`,
};

const REPLAYED = {
  name: 'replies of the gateway that a fork may keep',
  text: `
    SELECT name FROM godmode.model_steps WHERE task_id = $1 AND inside IS NULL AND request_key IS NOT NULL ORDER BY seq`,
};

/** For a fork, whose steps have been copied. */
export async function copyModelSteps(sql: Sql, taskId: string, originId: string): Promise<void> {
  await sql.run(COPY, [taskId, originId]);
}

/** The names of the replies that a replay of the task would be given, in order. */
export async function replayedModelSteps(sql: Sql, taskId: string): Promise<string[]> {
  return (await sql.run<{ name: string }>(REPLAYED, [taskId])).map(({ name }) => name);
}
