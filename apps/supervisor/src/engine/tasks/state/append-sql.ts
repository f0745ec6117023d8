import type { EventType, StepDone } from '#protocol';
import { batchStatement, lookUp } from '../../../platform/index.js';
import { RECORD_ENCRYPTED_EVENTS } from '../../events/store/index.js';
import { insertDoneSteps, stepNote } from '../../steps/store/index.js';
import { type TaskRow, withTreesLocked } from '../store/index.js';

/** An event of a running attempt, or a step that it has done. */
export interface EncryptedReport {
  task: TaskRow;
  /** A worker counts its reports upwards, and one that is not above the last stored is a repeat. A program's are negative. */
  report: number;
  type: EventType;
  /** The event's data, or the step's result. */
  encrypted: Buffer | null;
  step?: StepDone;
  /** A reset's `from`, or a text's `copyOf`. */
  textIndex?: number;
}

export const stepOutcomeOf = ({ failed }: StepDone) => (failed ? 'failed' : 'succeeded');

/** Gives the position of each step. */
export const APPEND = batchStatement<EncryptedReport>(
  'append reports',
  {
    task_id: ['uuid', ({ task }) => task.id],
    root_id: ['uuid', ({ task }) => task.rootId],
    attempt: ['int', ({ task }) => task.attempt],
    report: ['bigint', ({ report }) => report],
    type: ['text', ({ type }) => type],
    encrypted: ['bytea', ({ encrypted }) => encrypted],
    step: ['text', ({ step }) => step?.name],
    outcome: ['text', ({ step }) => step && stepOutcomeOf(step)],
    asked_after: ['int', ({ step }) => step?.askedAfter],
    text_index: ['int', ({ textIndex }) => textIndex],
    took_ms: ['float8', ({ step }) => step?.ms],
  },
  (given) => `
    WITH ${withTreesLocked(given)},
    fresh AS MATERIALIZED (
      SELECT *, steps_ended + count(step) OVER (PARTITION BY task_id ORDER BY report)::int AS position
      FROM (SELECT DISTINCT ON (task_id, report) locked.*, live.steps_ended FROM locked,
            LATERAL (SELECT steps_ended FROM godmode.tasks task
                     WHERE task.id = task_id AND task.state::text = 'running' AND task.attempt = locked.attempt
                       AND (task.last_report < report OR report < 0) FOR UPDATE) live
            ORDER BY task_id, report, n) deduplicated),
    marked AS (
      UPDATE godmode.tasks task
      SET last_report = greatest(last_report, latest.report), steps_ended = latest.position,
          text_attempt = CASE WHEN has_text THEN attempt ELSE text_attempt END
      FROM (SELECT task_id, max(report) AS report, max(position) AS position, bool_or(type = 'text') AS has_text
            FROM fresh GROUP BY task_id) latest
      WHERE ${lookUp('task.id', 'latest.task_id')}),
    done AS (${insertDoneSteps('fresh')}),
    new_events AS (
      SELECT root_id, tree_seq, n, task_id, attempt, type, CASE WHEN step IS NULL THEN encrypted END AS data,
             CASE WHEN step IS NOT NULL THEN ${stepNote('step', "'step'", 'outcome')} ELSE text_index::text END AS note,
             report AS mark
      FROM fresh),
    ${RECORD_ENCRYPTED_EVENTS}
    SELECT n, position FROM fresh WHERE step IS NOT NULL`,
);
