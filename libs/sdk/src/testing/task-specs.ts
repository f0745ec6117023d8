// What a child task and an undo take over from the task that they come from.
import { randomUUID } from 'node:crypto';
import { type Submission, TASK_DEFAULTS } from '#protocol';
import { deriveId } from '#util/derive-id';
import type { InMemoryTask, TaskSpec } from './in-memory-task.js';
import type { TrialAgent } from './trial-agents.js';

export type Parent = NonNullable<TaskSpec['parent']>;

export function childSpec(agent: TrialAgent, request: Submission, parent: Parent, index: number): TaskSpec {
  const { info, keySeed = info.id } = parent.task.spec;
  const { name, mode, timeout, retry } = agent.manifest;
  const { labels = {}, thread, subject = info.subject } = request;
  return {
    agent,
    parent,
    info: {
      ...info,
      ...{ id: randomUUID(), parentId: info.id, agent: name, mode, handler: 'run', labels, thread, subject },
    },
    input: JSON.stringify(request.input === undefined ? {} : request.input),
    keySeed: deriveId('task', keySeed, parent.step, index),
    timeoutMs: request.timeout ?? timeout ?? TASK_DEFAULTS.timeoutMs,
    maxAttempts: request.retry?.attempts ?? retry?.attempts ?? TASK_DEFAULTS.attempts,
  };
}

/** It gets at least the default time and retries. `parent` is the undo of the origin's parent. */
export function undoSpec(origin: InMemoryTask, parent?: Parent): TaskSpec {
  const { agent, info, timeoutMs, maxAttempts } = origin.spec;
  const id = randomUUID();
  const above = parent?.task.spec.info;
  return {
    agent,
    origin,
    parent,
    info: { ...info, id, handler: 'undo', rootId: above?.rootId ?? id, parentId: above?.id ?? null },
    input: JSON.stringify({ taskId: info.id }),
    timeoutMs: Math.max(timeoutMs, TASK_DEFAULTS.timeoutMs),
    maxAttempts: Math.max(maxAttempts, TASK_DEFAULTS.attempts),
  };
}
