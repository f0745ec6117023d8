// A map whose results are too large for its step is paged: it has a row for each child, and no result of its own.
// An output never changes, so the row only points to it. An error is copied, since a retry of the child removes it.
import { LIMITS } from '#protocol';
import { batchStatement, type Sql } from '../../../platform/index.js';
import { CHILD_RESULT, STEP_REF, type StepRef } from './step-sql.js';
import type { StepRow } from './step.entity.js';

export const isPaged = ({ kind, outcome, result }: Pick<StepRow, 'kind' | 'outcome' | 'result'>) =>
  kind === 'map' && result === null && (outcome === 'succeeded' || outcome === 'partial');

/** A step that a retry has reopened ends again, so it may have rows already. */
export const RECORD_MAP_RESULTS = batchStatement<StepRef>(
  'record the results of maps',
  STEP_REF,
  (given) => `
    WITH children AS MATERIALIZED (
      SELECT n, given.task_id, given.name, child.step_index, child.id, child.state
      FROM ${given} JOIN godmode.tasks child ON child.parent_id = given.task_id AND child.step = given.name),
    results AS (
      INSERT INTO godmode.map_results (task_id, step, index, child_id, state, bytes, result)
      SELECT child.task_id, name, step_index, id, state, coalesce((SELECT octet_length(data) ${CHILD_RESULT}), 0),
             CASE WHEN state <> 'succeeded' THEN (SELECT data ${CHILD_RESULT}) END
      FROM children child
      ON CONFLICT (task_id, step, index) DO UPDATE
      SET child_id = excluded.child_id, state = excluded.state, bytes = excluded.bytes, result = excluded.result)
    SELECT n, bool_and(state = 'succeeded') AS "allSucceeded" FROM children GROUP BY n`,
);

const RESULT = `CASE WHEN state = 'succeeded' AND result IS NULL AND NOT is_erased
  THEN (SELECT data FROM godmode.payloads WHERE task_id = child_id AND kind = 'result') ELSE result END`;

/** Takes a task, a step, the first index and a limit. The page ends with the row that takes it over the size limit. */
const PAGE = `(
  SELECT * FROM (
    SELECT *, sum(bytes) OVER (ORDER BY index) - bytes AS bytes_before FROM godmode.map_results
    WHERE task_id = $1 AND step = $2 AND index >= $3 AND index < $3::int + $4::int) found
  WHERE bytes_before <= ${LIMITS.payloadBytes}) page`;

export const MAP_RESULTS_FROM = {
  name: 'a page of map results',
  text: `
    SELECT child_id AS id, state, ${RESULT} AS result, is_erased AS "isErased",
           EXISTS (SELECT FROM godmode.map_results WHERE task_id = $1 AND step = $2 AND index = page.index + 1) AS "hasNext"
    FROM ${PAGE} ORDER BY index`,
};

const COPY_PAGE = {
  name: 'copy a page of map results',
  text: `
    INSERT INTO godmode.map_results (task_id, step, index, child_id, state, bytes, result)
    SELECT $5, step, index, child_id, state, bytes, ${RESULT} FROM ${PAGE} RETURNING index`,
};

/** For a fork. It gets the outputs too, so that it outlives its origin. They never leave the database. */
export async function copyMapResults(sql: Sql, { taskId, name }: StepRef, forkId: string): Promise<void> {
  for (let index = 0; ;) {
    const copied = await sql.run(COPY_PAGE, [taskId, name, index, LIMITS.pageItems, forkId]);
    if (copied.length === 0) return;
    index += copied.length;
  }
}

export const COUNT_MAP_RESULTS = {
  name: 'count the results of a map',
  text: 'SELECT count(*)::int FROM godmode.map_results WHERE task_id = $1 AND step = $2',
};
