import { Injectable } from '@nestjs/common';
import type { AttemptRef, Outcome } from '#protocol';
import { Batcher, Database, Hints, Queues } from '../../../platform/index.js';
import { DISCARD_LAST_REPLIES } from '../../steps/store/index.js';
import { jobRefOf, type TaskRow } from '../store/index.js';
import { AfterCommit } from './after-commit.js';
import { Changes } from './changes.js';
import { type Move, moveAfter, type MoveRequest } from './moves.js';
import { ReportRedactor } from './report-redactor.js';
import type { AttemptStart } from './start-sql.js';
import { type AttemptReport, type StartedAttempt, TaskWrites } from './task-writes.js';
import { TreeTransactions } from './tree-transactions.js';

const hasProgressedSince = (outcome: string) => `EXISTS (
  SELECT FROM godmode.steps WHERE task_id = $1 AND outcome = 'succeeded' AND kind NOT IN ('budget', 'patch', 'mark', 'model')
    AND finished_at > (SELECT max(finished_at) FROM godmode.attempts WHERE task_id = $1 AND outcome = '${outcome}'))`;

const PROGRESS = {
  name: 'progress of a task',
  text: `SELECT ${hasProgressedSince('failed')} AS "sinceFailure", ${hasProgressedSince('lost')} AS "sinceLoss"`,
};

/** The others come from outside the program, such as a timeout, so its last reply is not their cause. */
const isOwnFailure = (outcome: Outcome) =>
  outcome.kind === 'failed' && ['agent_error', 'invalid_output'].includes(outcome.error.code);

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
  private readonly discarding = new Batcher<AttemptRef>((attempts) =>
    this.database.runFor(DISCARD_LAST_REPLIES, attempts).then(() => []),
  );

  constructor(
    private readonly database: Database,
    private readonly writes: TaskWrites,
    private readonly trees: TreeTransactions,
    private readonly afterCommit: AfterCommit,
    private readonly queues: Queues,
    private readonly hints: Hints,
    private readonly redactor: ReportRedactor,
  ) {}

  async start(start: AttemptStart): Promise<StartedAttempt | undefined> {
    const started = await this.writes.start(start);
    if (!started) return undefined;
    this.hints.send('tree', start.rootId);
    this.hints.send('tenant', encodeURIComponent(started.task.tenant));
    return started;
  }

  /** Gives the position of each step that it stored. `write` is for a caller that needs a transaction of its own. */
  async append(
    reports: AttemptReport[],
    write = (redacted: AttemptReport[]) => this.writes.append(redacted),
  ): Promise<(number | undefined)[]> {
    const positions = await write(await this.redactor.ofReports(reports));
    for (const { task, message } of reports) {
      this.hints.send('tree', task.rootId);
      if (message.type === 'progress')
        void this.queues.of(task).showProgress(jobRefOf(task), message.fraction);
    }
    return positions;
  }

  /** Ends the attempt that `task` is in. Nothing but its usage is written if it has been superseded. */
  async endAttempt(
    task: TaskRow,
    outcome: Outcome,
    { usage, lingers }: Pick<MoveRequest, 'usage' | 'lingers'> = {},
  ): Promise<void> {
    // A worker runs a persistent agent only in the SDK. So the hot path needs no query.
    const redacted = await this.redactor.ofOutcome(task, outcome, task.mode === 'persistent');
    const move = await this.moveAfter(task, redacted);
    const moved = await this.move({ task, move, usage, lingers });
    if (!moved && usage) await this.writes.recordUsage({ taskId: task.id, attempt: task.attempt }, usage);
  }

  /** Moves a task from outside its attempt, and tells its worker to stop. False if the task has changed. */
  interrupt(task: TaskRow, move: Move): Promise<boolean> {
    return this.move({ task, move, isInterrupt: true });
  }

  /** As `interrupt`, with the move that follows from an outcome. */
  async interruptAttempt(task: TaskRow, outcome: Outcome, lingers?: boolean): Promise<boolean> {
    const move = await this.moveAfter(task, await this.redactor.ofOutcome(task, outcome));
    return this.move({ task, move, lingers, isInterrupt: true });
  }

  /** Failures and losses count only since a step last succeeded. */
  private async moveAfter(task: TaskRow, outcome: Outcome): Promise<Move> {
    if (isOwnFailure(outcome)) await this.discarding.add({ taskId: task.id, attempt: task.attempt });
    const isCounted =
      (outcome.kind === 'failed' && task.failures > 0) || (outcome.kind === 'lost' && task.losses > 0);
    const [progress] = isCounted
      ? await this.database.run<{ sinceFailure: boolean; sinceLoss: boolean }>(PROGRESS, [task.id])
      : [];
    if (!progress) return moveAfter(task, outcome);
    const counts = {
      failures: progress.sinceFailure ? 0 : task.failures,
      losses: progress.sinceLoss ? 0 : task.losses,
    };
    return moveAfter({ ...task, ...counts }, outcome);
  }

  private async move(request: MoveRequest): Promise<boolean> {
    const { task, move } = request;
    const isStandalone =
      !task.parentId && !task.gates && !move.verdict && !move.divergence && !request.lingers;
    const moved = isStandalone && (await this.writes.move(request));
    if (!moved) return this.movingInTrees.add(request);

    const changes = new Changes();
    changes.moved.push(moved);
    if (moved.task.state === 'queued') changes.ready.push(moved);
    await this.afterCommit.publish(changes);
    return true;
  }
}
