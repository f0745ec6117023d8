import { tallyEndings } from '../../../fleet/index.js';
import { batchStatement, lookUp } from '../../../platform/index.js';
import { spentBy } from '../../budgets/store/index.js';
import { RECORD_ENCRYPTED_EVENTS } from '../../events/store/index.js';
import { nowPlusMs, DUE_IN_MS, IS_UNBOUND, withTreesLocked } from '../store/index.js';
import { type MoveRequest, MOVES } from './moves.js';

export interface EncryptedMove extends MoveRequest {
  /** The output or the error. */
  result?: Buffer;
  /** The error again, for the attempt that it ends. */
  error?: Buffer;
  event?: Buffer;
  /** In place of `event`, for data that holds no payload. */
  note?: string;
  /** The caller holds the tree's lock and updates the task's steps. Otherwise the move applies only if none needs that. */
  isInTransaction: boolean;
}

const FINAL = `('succeeded', 'failed', 'cancelled')`;

export const MOVE = batchStatement<EncryptedMove>(
  'move tasks',
  {
    id: ['uuid', ({ task }) => task.id],
    root_id: ['uuid', ({ task }) => task.rootId],
    was: ['text', ({ task }) => task.state],
    attempt: ['int', ({ task }) => task.attempt],
    delivery: ['int', ({ task }) => task.jobNumber],
    becomes: ['text', ({ move }) => MOVES[move.name].to],
    type: ['text', ({ move }) => MOVES[move.name].event],
    outcome: ['text', ({ move }) => move.outcome],
    failures: ['int', ({ task, move }) => move.failures ?? task.failures],
    losses: ['int', ({ task, move }) => move.losses ?? task.losses],
    delay_ms: ['float8', ({ move }) => move.delayMs ?? 0],
    seen: ['int', ({ move }) => move.seen],
    given_up_to: ['int', ({ move }) => move.given],
    lingers: ['boolean', ({ lingers = false }) => lingers],
    note: ['text', ({ note }) => note],
    cpu_ms: ['float8', ({ usage }) => usage?.cpuMs],
    memory_bytes: ['float8', ({ usage }) => usage?.memoryBytes],
    result: ['bytea', ({ result }) => result],
    error: ['bytea', ({ error }) => error],
    data: ['bytea', ({ event }) => event],
    in_transaction: ['boolean', ({ isInTransaction }) => isInTransaction],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    moved AS (
      UPDATE godmode.tasks task
      SET state = becomes::godmode.task_state, failures = locked.failures, losses = locked.losses, worker_id = NULL,
          delivery = task.delivery + (becomes = 'queued')::int, gated = false, postponed_at = NULL, diverged_at = NULL,
          lingering_since = CASE WHEN was <> 'running' THEN lingering_since WHEN locked.lingers THEN now() END,
          run_at = CASE WHEN becomes <> 'queued' THEN run_at
                        WHEN was = 'waiting' THEN greatest(run_at, now()) ELSE ${nowPlusMs('delay_ms')} END,
          deadline_at = CASE WHEN finished_at IS NULL THEN deadline_at ELSE ${nowPlusMs('deadline_ms')} END,
          finished_at = CASE WHEN becomes IN ${FINAL} THEN now() END,
          version = CASE WHEN was <> 'running' THEN version WHEN becomes = 'queued' AND ${IS_UNBOUND} THEN 0 ELSE
            (SELECT version FROM godmode.attempts WHERE task_id = task.id AND attempt = task.attempt) END,
          steps_seen = CASE WHEN was <> 'running' THEN steps_seen WHEN given_up_to IS NULL THEN coalesce(seen, steps_ended)
                            ELSE greatest(given_up_to, steps_seen) END,
          text_attempt = CASE WHEN seen IS NULL THEN text_attempt END
      FROM locked
      WHERE ${lookUp('task.id', 'locked.id')} AND task.state::text = was
        AND task.attempt = locked.attempt AND task.delivery = locked.delivery
        AND (in_transaction OR CASE WHEN becomes IN ${FINAL} THEN open_steps = 0 AND NOT has_signals AND (becomes = 'succeeded' OR NOT has_undo)
                                    ELSE seen IS NULL OR (seen = steps_ended AND open_steps > 0) END)
      RETURNING locked.*, task.tenant, task.finished_at, task.version, task.undoes, ${DUE_IN_MS}),
    ended AS (
      UPDATE godmode.attempts attempt
      SET outcome = moved.outcome, finished_at = now(), cpu_ms = moved.cpu_ms, memory_bytes = moved.memory_bytes,
          error = moved.error
      FROM moved WHERE was = 'running' AND ${lookUp('attempt.task_id', 'moved.id')} AND attempt.attempt = moved.attempt),
    results AS (
      INSERT INTO godmode.payloads (task_id, kind, data)
      SELECT id, 'result', result FROM moved WHERE finished_at IS NOT NULL AND result IS NOT NULL),
    tallied AS (${tallyEndings('moved')}),
    new_events AS (SELECT root_id, tree_seq, n, id AS task_id, attempt, type, data, note, delivery AS mark FROM moved),
    ${RECORD_ENCRYPTED_EVENTS}
    SELECT n, finished_at AS "finishedAt", version, "dueInMs",
           (SELECT routing FROM godmode.attempts WHERE task_id = moved.id AND attempt = moved.attempt) AS placement,
           CASE WHEN finished_at IS NOT NULL THEN ${spentBy('moved.id')} END AS spent
    FROM moved`,
);
