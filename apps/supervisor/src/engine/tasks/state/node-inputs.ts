import type { Sql } from '../../../platform/index.js';
import type { TaskRow } from '../store/index.js';
import { FAIL_FOR_LARGE_INPUTS, type MoveRequest } from './moves.js';
import { isTooLarge } from './step-results.js';

const INPUT_BYTES = {
  name: 'size of node inputs',
  text: `
    SELECT edge.task_id AS id, sum(octet_length(data))::float8 AS bytes FROM godmode.edges edge
    JOIN godmode.payloads payload ON payload.task_id = edge.after_id AND kind = 'result'
    WHERE edge.task_id = ANY ($1) GROUP BY edge.task_id`,
};

/** A node's inputs are read whole for each attempt, so one that has too much fails before its first. */
export async function failuresForLargeInputs(sql: Sql, tasks: TaskRow[]): Promise<MoveRequest[]> {
  const nodes = tasks.filter(
    ({ node, state, attempt }) => node !== null && state === 'queued' && attempt === 0,
  );
  if (nodes.length === 0) return [];
  const sizes = await sql.run<{ id: string; bytes: number }>(INPUT_BYTES, [nodes.map(({ id }) => id)]);
  const tooLarge = new Set(sizes.filter(({ bytes }) => isTooLarge(bytes)).map(({ id }) => id));
  return nodes.filter(({ id }) => tooLarge.has(id)).map((task) => ({ task, move: FAIL_FOR_LARGE_INPUTS }));
}
