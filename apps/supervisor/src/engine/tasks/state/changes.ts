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
  touchedGates = false;
}
