import type { Charge } from '../../budgets/store/index.js';
import type { NewTask, TaskRow } from '../store/index.js';
import type { MoveOrder } from './moves.js';

export interface Moved {
  order: MoveOrder;
  /** In its new state. */
  task: TaskRow;
  /** The output or the error, as JSON text. */
  result: string | undefined;
  /** Why the latest attempt ran where it did. */
  placement: string | null;
  dueInMs: number;
  /** On models, if it has ended. */
  spent: Charge | null;
}

/** A task that needs a job. */
export interface Ready {
  task: Omit<TaskRow, 'createdAt'>;
  dueInMs: number;
}

/** What a commit has done that the world outside Postgres must hear of. */
export class Changes {
  created: NewTask[] = [];
  moved: Moved[] = [];
  ready: Ready[] = [];
  /** The tasks that have had a step end. */
  stepped: TaskRow[] = [];
  touchedGates = false;
}
