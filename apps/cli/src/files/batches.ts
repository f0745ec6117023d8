import { type Issue, LIMITS } from '#protocol';
import { formatMegabytes } from '#util/text';
import type { Entry } from './faults.js';

/** Room for a task's idempotency key, and for its share of the brackets and commas. */
const OVERHEAD_BYTES = 128;

const sizeOf = (task: unknown) => Buffer.byteLength(JSON.stringify(task)) + OVERHEAD_BYTES;

export function sizeIssues(task: unknown): Issue[] {
  if (sizeOf(task) <= LIMITS.payloadBytes) return [];
  return [{ path: '', message: `A task may be at most ${formatMegabytes(LIMITS.payloadBytes)}.` }];
}

/** Groups tasks, in order, into requests that the supervisor takes. */
export function* batchesOf<Task extends Entry>(tasks: Task[]): Generator<Task[]> {
  let batch: Task[] = [];
  let bytes = 0;
  for (const task of tasks) {
    const size = sizeOf(task.value);
    if (batch.length === LIMITS.batchTasks || (batch.length > 0 && bytes + size > LIMITS.payloadBytes)) {
      yield batch;
      [batch, bytes] = [[], 0];
    }
    batch.push(task);
    bytes += size;
  }
  if (batch.length > 0) yield batch;
}
