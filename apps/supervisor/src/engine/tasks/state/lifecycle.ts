import { Injectable } from '@nestjs/common';
import type { Outcome, Usage } from '#protocol';
import { Redactor } from '#telemetry/redaction/index';
import { Batcher, Hints, Queues } from '../../../platform/index.js';
import { jobRefOf, type TaskRow } from '../store/index.js';
import { AfterCommit } from './after-commit.js';
import { Changes } from './changes.js';
import { type Move, moveAfter, type MoveRequest } from './moves.js';
import { redactOutcome, redactReports } from './redacted.js';
import type { AttemptStart } from './start-sql.js';
import { type AttemptReport, type StartedAttempt, TaskWrites } from './task-writes.js';
import { TreeTransactions } from './tree-transactions.js';

/** Moves tasks through their states: in one statement where that is enough, and otherwise in a transaction. */
@Injectable()
export class Lifecycle {
  private readonly movingInTrees = new Batcher(
    (orders: MoveRequest[]) =>
      this.trees.run(async (change) => {
        await change.lock(orders.map(({ task }) => task.rootId));
        const done = await change.move(orders);
        return orders.map((order) => done.has(order));
      }),
    ({ move }) => move.output?.length ?? 0,
  );

  constructor(
    private readonly writes: TaskWrites,
    private readonly trees: TreeTransactions,
    private readonly afterCommit: AfterCommit,
    private readonly queues: Queues,
    private readonly hints: Hints,
    private readonly redactor: Redactor,
  ) {}

  async start(claim: AttemptStart): Promise<StartedAttempt | undefined> {
    const claimed = await this.writes.start(claim);
    if (!claimed) return undefined;
    this.hints.send('tree', claim.rootId);
    this.hints.send('tenant', encodeURIComponent(claimed.task.tenant));
    return claimed;
  }

  /** Gives the position of each step that it stored. */
  async append(reports: AttemptReport[]): Promise<(number | undefined)[]> {
    const positions = await this.writes.append(await redactReports(this.redactor, reports));
    for (const { task, message } of reports) {
      this.hints.send('tree', task.rootId);
      if (message.type === 'progress')
        void this.queues.of(task).showProgress(jobRefOf(task), message.fraction);
    }
    return positions;
  }

  /** Ends the attempt that `task` is in. Nothing but its usage is written if it has been superseded. */
  async endAttempt(task: TaskRow, outcome: Outcome, usage?: Usage): Promise<void> {
    const move = moveAfter(task, await redactOutcome(this.redactor, outcome));
    const moved = await this.move({ task, move, usage });
    if (!moved && usage) await this.writes.recordUsage({ taskId: task.id, attempt: task.attempt }, usage);
  }

  /** Moves a task without its worker's say, and tells the worker to stop. False if the task has changed. */
  interrupt(task: TaskRow, move: Move): Promise<boolean> {
    return this.move({ task, move, isInterrupt: true });
  }

  private async move(order: MoveRequest): Promise<boolean> {
    const { task, move } = order;
    const standsAlone = !task.parentId && !task.gates && !move.redo?.length;
    const moved = standsAlone && (await this.writes.move(order));
    if (!moved) return this.movingInTrees.add(order);

    const changes = new Changes();
    changes.moved.push(moved);
    if (moved.task.state === 'queued') changes.ready.push(moved);
    await this.afterCommit.publish(changes);
    return true;
  }
}
