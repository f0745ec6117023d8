import type { TaskInfo, TaskRecord } from '#protocol';
import { traceIdOf } from '#telemetry';
import { type TaskRow, threadOf } from '../../engine/index.js';

export function infoOf(task: TaskRow): TaskInfo {
  const { id, attempt, agent, mode, handler, tenant, labels, rootId, parentId } = task;
  return {
    id,
    attempt,
    agent,
    mode,
    handler,
    tenant,
    labels,
    rootId,
    parentId,
    traceId: traceIdOf(task.traceparent),
    thread: threadOf(task)?.name,
    subject: task.subject ?? undefined,
  };
}

export type RecordParts = Pick<TaskRecord, 'steps' | 'inputs' | 'past'>;

export function recordOf(task: TaskRow, input: string, { steps, inputs, past }: RecordParts): TaskRecord {
  const { stepsSeen, keySeed } = task;
  return { task: infoOf(task), input, steps, inputs, stepsSeen, keySeed: keySeed ?? undefined, past };
}
