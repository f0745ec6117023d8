// The statements that change tasks. Each takes many tasks at once, and stores their events in the same commit.
// A state is compared as text, which hides it from the planner: it would otherwise be tempted to walk a partial
// index of every queued or running task instead of looking each one up by its id.
import type { EventType, Mode, Usage } from '#protocol';
import type { Delivery } from '../queue/index.js';
import { batchStatement } from '../storage/index.js';
import { type Move, MOVES } from './moves.js';
import { TASK_COLUMNS, type TaskRow } from './task.entity.js';

const after = (ms: string) => `now() + ${ms} * interval '1 ms'`;

/**
 * Takes each row's tree lock, in id order so that two statements cannot deadlock. Whoever holds the lock may
 * change the tree's tasks and number its next events.
 */
const withTreesLocked = (given: string) => `
  locked AS MATERIALIZED (
    SELECT sorted.*, tree.seq AS tree_seq
    FROM (SELECT * FROM ${given} ORDER BY root_id, n) sorted,
    LATERAL (SELECT seq FROM godmode.trees WHERE root_id = sorted.root_id FOR UPDATE) tree)`;

/** Numbers and stores the rows of `happened`: root_id, tree_seq, n, task_id, attempt, type, data. */
const RECORD_EVENTS = `
  recorded AS (
    INSERT INTO godmode.events (root_id, seq, task_id, attempt, type, data)
    SELECT root_id, tree_seq + row_number() OVER (PARTITION BY root_id ORDER BY n), task_id, attempt, type, data
    FROM happened RETURNING root_id, seq),
  advanced AS (
    UPDATE godmode.trees tree SET seq = last.seq
    FROM (SELECT root_id, max(seq) AS seq FROM recorded GROUP BY root_id) last
    WHERE tree.root_id = last.root_id)`;

export interface Insertion {
  task: Omit<TaskRow, 'createdAt'>;
  input: Buffer;
  delayMs: number;
  key?: string;
  fingerprint?: string;
}

export const INSERT = batchStatement<Insertion>(
  'insert tasks',
  {
    id: ['uuid', ({ task }) => task.id],
    tenant: ['text', ({ task }) => task.tenant],
    agent: ['text', ({ task }) => task.agent],
    mode: ['text', ({ task }) => task.mode],
    routing: ['text', ({ task }) => task.routing],
    labels: ['jsonb', ({ task }) => JSON.stringify(task.labels)],
    traceparent: ['text', ({ task }) => task.traceparent],
    priority: ['smallint', ({ task }) => task.priority],
    max_attempts: ['int', ({ task }) => task.maxAttempts],
    backoff_ms: ['float8', ({ task }) => task.backoffMs],
    timeout_ms: ['float8', ({ task }) => task.timeoutMs],
    deadline_ms: ['float8', ({ task }) => task.deadlineMs],
    delay_ms: ['float8', ({ delayMs }) => delayMs],
    input: ['bytea', ({ input }) => input],
    key: ['text', ({ key }) => key],
    fingerprint: ['text', ({ fingerprint }) => fingerprint],
  },
  (given) => `
    WITH given AS MATERIALIZED (SELECT * FROM ${given}),
    keys AS (
      INSERT INTO godmode.idempotency_keys (tenant, key, task_id, fingerprint)
      SELECT tenant, key, id, fingerprint FROM given WHERE key IS NOT NULL ORDER BY tenant, key),
    trees AS (INSERT INTO godmode.trees (root_id, seq) SELECT id, 1 FROM given),
    tasks AS (
      INSERT INTO godmode.tasks (id, root_id, tenant, agent, mode, routing, labels, traceparent, priority,
                                 max_attempts, backoff_ms, timeout_ms, deadline_ms, run_at, deadline_at)
      SELECT id, id, tenant, agent, mode, routing, labels, traceparent, priority,
             max_attempts, backoff_ms, timeout_ms, deadline_ms, ${after('delay_ms')}, ${after('deadline_ms')}
      FROM given),
    inputs AS (INSERT INTO godmode.payloads (task_id, kind, data) SELECT id, 'input', input FROM given),
    events AS (
      INSERT INTO godmode.events (root_id, seq, task_id, attempt, type) SELECT id, 1, id, 0, 'queued' FROM given)
    SELECT now()`,
);

export interface Claim extends Delivery {
  workerId: string;
  workerName: string;
  mode: Mode;
  version: number;
  routing: string;
}

export const CLAIM = batchStatement<Claim>(
  'claim tasks',
  {
    id: ['uuid', ({ taskId }) => taskId],
    root_id: ['uuid', ({ rootId }) => rootId],
    delivery: ['int', ({ delivery }) => delivery],
    worker_id: ['uuid', ({ workerId }) => workerId],
    worker_name: ['text', ({ workerName }) => workerName],
    mode: ['text', ({ mode }) => mode],
    version: ['int', ({ version }) => version],
    routing: ['text', ({ routing }) => routing],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    claimed AS (
      UPDATE godmode.tasks task
      SET state = '${MOVES.start.to}', attempt = task.attempt + 1, worker_id = locked.worker_id, mode = locked.mode,
          last_report = 0, started_at = coalesce(task.started_at, now())
      FROM locked
      WHERE task.id = locked.id AND task.state::text = '${MOVES.start.from[0]}' AND task.delivery = locked.delivery
        AND coalesce(task.deadline_at > now(), true)
        AND NOT (SELECT paused FROM godmode.agents WHERE name = task.agent)
      RETURNING task.*, locked.n, locked.tree_seq, locked.worker_name, locked.version, locked.routing AS why),
    begun AS (
      INSERT INTO godmode.attempts (task_id, attempt, delivery, worker_id, worker_name, mode, version, routing)
      SELECT id, attempt, delivery, worker_id, worker_name, mode, version, why FROM claimed),
    happened AS (
      SELECT root_id, tree_seq, n, id AS task_id, attempt, '${MOVES.start.event}' AS type, NULL::bytea AS data
      FROM claimed
      UNION ALL
      SELECT root_id, tree_seq, 0, id, attempt, 'reset', NULL FROM claimed WHERE text_attempt = attempt - 1),
    ${RECORD_EVENTS}
    SELECT n, ${TASK_COLUMNS},
           (SELECT data FROM godmode.payloads WHERE task_id = task.id AND kind = 'input') AS input
    FROM claimed task`,
);

export interface SealedMove {
  /** As it was read. The move applies only if the task has not changed since. */
  task: TaskRow;
  move: Move;
  usage?: Usage;
  /** The output or the error. */
  result?: Buffer;
  event?: Buffer;
}

export const MOVE = batchStatement<SealedMove>(
  'move tasks',
  {
    id: ['uuid', ({ task }) => task.id],
    root_id: ['uuid', ({ task }) => task.rootId],
    was: ['text', ({ task }) => task.state],
    attempt: ['int', ({ task }) => task.attempt],
    delivery: ['int', ({ task }) => task.delivery],
    becomes: ['text', ({ move }) => MOVES[move.name].to],
    type: ['text', ({ move }) => MOVES[move.name].event],
    outcome: ['text', ({ move }) => move.outcome],
    failures: ['int', ({ task, move }) => move.failures ?? task.failures],
    losses: ['int', ({ task, move }) => move.losses ?? task.losses],
    delay_ms: ['float8', ({ move }) => move.delayMs ?? 0],
    cpu_ms: ['float8', ({ usage }) => usage?.cpuMs],
    memory_bytes: ['float8', ({ usage }) => usage?.memoryBytes],
    result: ['bytea', ({ result }) => result],
    data: ['bytea', ({ event }) => event],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    moved AS (
      UPDATE godmode.tasks task
      SET state = becomes::godmode.task_state, failures = locked.failures, losses = locked.losses, worker_id = NULL,
          delivery = task.delivery + (becomes = 'queued')::int,
          run_at = CASE WHEN becomes = 'queued' THEN ${after('delay_ms')} ELSE run_at END,
          deadline_at = CASE WHEN finished_at IS NULL THEN deadline_at ELSE ${after('deadline_ms')} END,
          finished_at = CASE WHEN becomes IN ('succeeded', 'failed', 'cancelled') THEN now() END
      FROM locked
      WHERE task.id = locked.id AND task.state::text = was
        AND task.attempt = locked.attempt AND task.delivery = locked.delivery
      RETURNING locked.*, task.finished_at),
    ended AS (
      UPDATE godmode.attempts attempt
      SET outcome = moved.outcome, finished_at = now(), cpu_ms = moved.cpu_ms, memory_bytes = moved.memory_bytes,
          error = CASE WHEN becomes <> 'succeeded' THEN result END
      FROM moved WHERE was = 'running' AND attempt.task_id = moved.id AND attempt.attempt = moved.attempt),
    results AS (
      INSERT INTO godmode.payloads (task_id, kind, data)
      SELECT id, 'result', result FROM moved WHERE finished_at IS NOT NULL
      ON CONFLICT (task_id, kind) DO UPDATE SET data = excluded.data),
    happened AS (SELECT root_id, tree_seq, n, id AS task_id, attempt, type, data FROM moved),
    ${RECORD_EVENTS}
    SELECT n, finished_at AS "finishedAt",
           (SELECT routing FROM godmode.attempts WHERE task_id = moved.id AND attempt = moved.attempt) AS placement
    FROM moved`,
);

export interface SealedEvent {
  task: TaskRow;
  /** The worker's number for it. One that is not above the last stored is a repeat. */
  report: number;
  type: EventType;
  data: Buffer;
}

export const APPEND = batchStatement<SealedEvent>(
  'append events',
  {
    task_id: ['uuid', ({ task }) => task.id],
    root_id: ['uuid', ({ task }) => task.rootId],
    attempt: ['int', ({ task }) => task.attempt],
    report: ['bigint', ({ report }) => report],
    type: ['text', ({ type }) => type],
    data: ['bytea', ({ data }) => data],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    happened AS MATERIALIZED (
      SELECT DISTINCT ON (task_id, report) locked.* FROM locked,
      LATERAL (SELECT FROM godmode.tasks task
               WHERE task.id = task_id AND task.state::text = 'running' AND task.attempt = locked.attempt
                 AND task.last_report < report FOR UPDATE) live
      ORDER BY task_id, report, n),
    marked AS (
      UPDATE godmode.tasks task
      SET last_report = latest.report, text_attempt = CASE WHEN has_text THEN attempt ELSE text_attempt END
      FROM (SELECT task_id, max(report) AS report, bool_or(type = 'text') AS has_text
            FROM happened GROUP BY task_id) latest
      WHERE task.id = latest.task_id),
    ${RECORD_EVENTS}
    SELECT n FROM happened`,
);

export const REDELIVER = batchStatement<Delivery>(
  'redeliver tasks',
  {
    id: ['uuid', ({ taskId }) => taskId],
    root_id: ['uuid', ({ rootId }) => rootId],
    delivery: ['int', ({ delivery }) => delivery],
  },
  (given) => `
    WITH ${withTreesLocked(given)}
    UPDATE godmode.tasks task SET delivery = task.delivery + 1 FROM locked
    WHERE task.id = locked.id AND task.state::text = 'queued' AND task.delivery = locked.delivery
    RETURNING n`,
);
