import type { OpenSpan } from '#telemetry';
import type { Budget } from '../../budgets/store/index.js';
import type { TaskRow } from './task.entity.js';

/** A task that is about to be stored. */
export interface NewTask {
  task: Omit<TaskRow, 'createdAt'>;
  /** JSON text. */
  input: string;
  delayMs: number;
  span: OpenSpan;
  /** Null for a root with the defaults, as most are. */
  budget: Budget | null;
  stepIndex?: number;
  /** A URL. Only a root has one. */
  webhook?: string;
  idempotency?: { key: string; fingerprint: string };
}

export function makeChildOf(
  newTask: NewTask,
  parent: Pick<TaskRow, 'id' | 'rootId'>,
  step: string,
  stepIndex: number,
): void {
  Object.assign(newTask.task, { parentId: parent.id, rootId: parent.rootId, step });
  newTask.stepIndex = stepIndex;
}

/** A task that needs a job. */
export interface QueuedTask {
  task: Omit<TaskRow, 'createdAt'>;
  dueInMs: number;
}
