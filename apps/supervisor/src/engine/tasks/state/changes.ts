import type { MovedTask } from '../read/index.js';
import type { NewTask, QueuedTask, TaskRow } from '../store/index.js';
import type { MoveRequest } from './moves.js';

export interface Moved extends MovedTask {
  request: MoveRequest;
  dueInMs: number;
}

/** What a commit has done that `AfterCommit` must publish. */
export class Changes {
  created: NewTask[] = [];
  moved: Moved[] = [];
  ready: QueuedTask[] = [];
  /** The tasks that have had a step end. */
  stepped: TaskRow[] = [];
  /** Tasks as they were before they changed queues. */
  staleJobs: TaskRow[] = [];
  touchedGates = false;

  /** Frees memory. For tasks that this commit both makes and ends, whose outputs nobody can be waiting for. */
  dropOutputsOf(taskIds: Set<string>): void {
    for (const moved of this.moved) {
      if (taskIds.has(moved.task.id)) moved.result = moved.request.move.output = undefined;
    }
  }
}
