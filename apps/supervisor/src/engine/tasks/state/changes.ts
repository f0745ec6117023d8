import type { MovedTask } from '../read/index.js';
import type { NewTask, QueuedTask, TaskRow } from '../store/index.js';
import type { MoveRequest } from './moves.js';

export interface Moved extends MovedTask {
  order: MoveRequest;
  dueInMs: number;
}

/** What a commit has done that the world outside Postgres must hear of. */
export class Changes {
  created: NewTask[] = [];
  moved: Moved[] = [];
  ready: QueuedTask[] = [];
  /** The tasks that have had a step end. */
  stepped: TaskRow[] = [];
  touchedGates = false;
}
