import { Injectable } from '@nestjs/common';
import type { AgentEvent, AttemptRef, Usage } from '#protocol';
import type { Delivery } from '../queue/index.js';
import { Batcher, Database } from '../storage/index.js';
import { AttemptRow } from './attempt.entity.js';
import { canMove, type Move, MOVES } from './moves.js';
import { Payloads } from './payloads.js';
import type { TaskRow } from './task.entity.js';
import {
  APPEND,
  CLAIM,
  type Claim,
  INSERT,
  type Insertion,
  MOVE,
  REDELIVER,
  type SealedEvent,
  type SealedMove,
} from './write-sql.js';

export type NewTask = Omit<Insertion, 'input'> & { input: string };

export interface Claimed {
  task: TaskRow;
  /** JSON text. */
  input: string;
}

export interface Moved {
  /** In its new state. */
  task: TaskRow;
  /** The output or the error, as JSON text. */
  result: string | undefined;
  /** Why the latest attempt ran where it did. */
  placement: string | null;
}

export interface AttemptEvent {
  task: TaskRow;
  report: number;
  event: AgentEvent;
}

const dataOf = (event: AgentEvent) => JSON.stringify({ ...event, type: undefined });

/** Every write to a task, grouped by kind and guarded. Payloads go in and come out as JSON text. */
@Injectable()
export class TaskWrites {
  private readonly inserting = new Batcher<Insertion, Date>(
    async (items) => {
      const [row] = await this.database.run<{ now: Date }>(INSERT, INSERT.valuesOf(items));
      return items.flatMap(() => row?.now ?? []);
    },
    ({ input }) => input.length,
  );
  private readonly claiming = new Batcher((items: Claim[]) =>
    this.database.runBatch<Claim, TaskRow & { input: Buffer }>(CLAIM, items),
  );
  private readonly moving = new Batcher(
    (items: SealedMove[]) =>
      this.database.runBatch<SealedMove, { finishedAt: Date | null; placement: string | null }>(MOVE, items),
    ({ result }) => result?.length ?? 0,
  );
  private readonly appending = new Batcher(
    (items: SealedEvent[]) => this.database.runBatch(APPEND, items),
    ({ data }) => data.length,
  );

  constructor(
    private readonly database: Database,
    private readonly payloads: Payloads,
  ) {}

  /** All or none. Gives the time at which they were created. A taken idempotency key throws a duplicate error. */
  async insert(tasks: NewTask[]): Promise<Date | undefined> {
    const [createdAt] = await this.inserting.addAll(
      tasks.map((each) => ({ ...each, input: this.payloads.seal(each.task.id, 'input', each.input) })),
    );
    return createdAt;
  }

  /** Starts an attempt, unless the delivery is stale, the agent is paused or the deadline has passed. */
  async claim(claim: Claim): Promise<Claimed | undefined> {
    const row = await this.claiming.add(claim);
    if (!row) return undefined;
    const { input, ...task } = row;
    return { task, input: this.payloads.open(task.id, 'input', input) };
  }

  /** Gives nothing if the task is no longer as `task` has it. */
  async move(task: TaskRow, move: Move, usage?: Usage): Promise<Moved | undefined> {
    if (!canMove(move.name, task.state)) throw new RangeError(`A ${task.state} task cannot ${move.name}`);
    const { output, error, delayMs = 0 } = move;
    const result = output ?? (error && JSON.stringify(error));
    const event = error && JSON.stringify(move.name === 'requeue' ? { error, delay: delayMs } : { error });
    const moved = await this.moving.add({
      task,
      move,
      usage,
      result: result === undefined ? undefined : this.payloads.seal(task.id, 'result', result),
      event: event === undefined ? undefined : this.payloads.seal(task.id, 'event', event),
    });
    if (!moved) return undefined;
    const { finishedAt, placement } = moved;
    return { task: { ...task, state: MOVES[move.name].to, finishedAt }, result, placement };
  }

  /** In order. Repeats, and events of an attempt that has been superseded, are dropped. */
  async append(events: AttemptEvent[]): Promise<void> {
    await this.appending.addAll(
      events.map(({ task, report, event }) => {
        return { task, report, type: event.type, data: this.payloads.seal(task.id, 'event', dataOf(event)) };
      }),
    );
  }

  /** Makes the jobs stale. Says for each whether its task was still queued, and so needs a new job. */
  async redeliver(deliveries: Delivery[]): Promise<boolean[]> {
    const rows = await this.database.runBatch(REDELIVER, deliveries);
    return rows.map((row) => row !== undefined);
  }

  /** For an attempt that was ended from outside, whose process has only now stopped. */
  async recordUsage({ taskId, attempt }: AttemptRef, usage: Usage): Promise<void> {
    await this.database.orm((manager) => manager.update(AttemptRow, { taskId, attempt }, usage));
  }
}
