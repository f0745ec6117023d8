import { Injectable } from '@nestjs/common';
import type { Outcome, Usage } from '#protocol';
import { Redactor } from '#telemetry/redaction/index';
import { Batcher, Hints, Queues } from '../../../platform/index.js';
import { jobRefOf, type TaskRow } from '../store/index.js';
import { AfterCommit } from './after-commit.js';
import { Changes } from './changes.js';
import { type Move, moveAfter, type MoveRequest } from './moves.js';
import { redactOutcome, redactReports } from './redaction.js';
import type { AttemptStart } from './start-sql.js';
import { type AttemptReport, type StartedAttempt, TaskWrites } from './task-writes.js';
import { TreeTransactions } from './tree-transactions.js';

/** Moves tasks through their states: in one statement where that is enough, and otherwise in a transaction. */
@Injectable()
export class TaskLifecycle {
  private readonly movingInTrees = new Batcher(
    (requests: MoveRequest[]) =>
      this.trees.run(async (tx) => {
        await tx.lock(requests.map(({ task }) => task.rootId));
        const done = await tx.move(requests);
        return requests.map((request) => done.has(request));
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

  async start(start: AttemptStart): Promise<StartedAttempt | undefined> {
    const started = await this.writes.start(start);
    if (!started) return undefined;
    this.hints.send('tree', start.rootId);
    this.hints.send('tenant', encodeURIComponent(started.task.tenant));
    return started;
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

  /** Moves a task from outside its attempt, and tells its worker to stop. False if the task has changed. */
  interrupt(task: TaskRow, move: Move): Promise<boolean> {
    return this.move({ task, move, isInterrupt: true });
  }

  private async move(request: MoveRequest): Promise<boolean> {
    const { task, move } = request;
    const isStandalone = !task.parentId && !task.gates && !move.redo?.length;
    const moved = isStandalone && (await this.writes.move(request));
    if (!moved) return this.movingInTrees.add(request);

    const changes = new Changes();
    changes.moved.push(moved);
    if (moved.task.state === 'queued') changes.ready.push(moved);
    await this.afterCommit.publish(changes);
    return true;
  }
}
