import type { Mode } from '#protocol';
import { tallyStarts } from '../../../fleet/index.js';
import { batchStatement, type Columns, type JobRef, lookUp } from '../../../platform/index.js';
import { RECORD_EVENTS } from '../../events/store/index.js';
import { countAgainstRates } from '../../gates/store/index.js';
import { TASK_COLUMNS, withTreesLocked } from '../store/index.js';
import { MOVES } from './moves.js';

export interface AttemptStart extends JobRef {
  workerId: string;
  workerName: string;
  mode: Mode;
  version: number;
  routing: string;
  /** A hash of the agent's code, or its image. */
  code: string | undefined;
}

const JOB_REF: Columns<JobRef> = {
  id: ['uuid', ({ taskId }) => taskId],
  root_id: ['uuid', ({ rootId }) => rootId],
  delivery: ['int', ({ jobNumber }) => jobNumber],
};

export const START_ATTEMPTS = batchStatement<AttemptStart>(
  'start attempts',
  {
    ...JOB_REF,
    worker_id: ['uuid', ({ workerId }) => workerId],
    worker_name: ['text', ({ workerName }) => workerName],
    mode: ['text', ({ mode }) => mode],
    version: ['int', ({ version }) => version],
    routing: ['text', ({ routing }) => routing],
    code: ['text', ({ code }) => code],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    started AS (
      UPDATE godmode.tasks task
      SET state = '${MOVES.start.to}', attempt = task.attempt + 1, worker_id = locked.worker_id, mode = locked.mode,
          last_report = 0, started_at = coalesce(task.started_at, now())
      FROM locked
      WHERE ${lookUp('task.id', 'locked.id')} AND task.state::text = '${MOVES.start.from[0]}' AND task.delivery = locked.delivery
        AND NOT task.gated AND task.version IN (0, locked.version) AND coalesce(task.deadline_at > now(), true)
        AND NOT (SELECT paused FROM godmode.agents WHERE name = task.agent)
      RETURNING task.*, locked.n, locked.tree_seq, locked.worker_name, locked.version AS attempt_version,
                locked.routing AS attempt_routing, locked.code),
    new_attempts AS (
      INSERT INTO godmode.attempts (task_id, attempt, delivery, worker_id, worker_name, mode, version, routing, code)
      SELECT id, attempt, delivery, worker_id, worker_name, mode, attempt_version, attempt_routing, code FROM started),
    tallied AS (${tallyStarts('started')}),
    ${countAgainstRates('started')},
    new_events AS (
      SELECT root_id, tree_seq, n, id AS task_id, attempt, '${MOVES.start.event}' AS type, NULL::bytea AS data,
             NULL AS note
      FROM started
      UNION ALL
      SELECT root_id, tree_seq, 0, id, attempt, 'reset', NULL, NULL FROM started WHERE text_attempt = attempt - 1),
    ${RECORD_EVENTS}
    SELECT n, ${TASK_COLUMNS},
           (SELECT data FROM godmode.payloads WHERE task_id = task.id AND kind = 'input') AS input
    FROM started task`,
);

export const REPLACE_JOBS = batchStatement<JobRef>(
  'replace jobs',
  JOB_REF,
  (given) => `
    WITH ${withTreesLocked(given)}
    UPDATE godmode.tasks task SET delivery = task.delivery + 1 FROM locked
    WHERE ${lookUp('task.id', 'locked.id')} AND task.state::text = 'queued' AND task.delivery = locked.delivery
    RETURNING n`,
);
