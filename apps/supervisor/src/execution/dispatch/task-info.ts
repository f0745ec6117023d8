import type { TaskInfo } from '#protocol';
import { traceIdOf } from '#telemetry';
import type { TaskRow } from '../../engine/index.js';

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
    thread: task.gates?.find(({ kind }) => kind === 'thread')?.key,
    subject: task.subject ?? undefined,
  };
}
