import { Injectable } from '@nestjs/common';
import { attemptKey, type Outcome, Refusal, type Usage } from '#protocol';
import { log, traceIdOf } from '#telemetry';
import { Metrics } from '../metrics/index.js';
import { Hints, Queues } from '../queue/index.js';
import { EndWatchers } from './end-watchers.js';
import { CANCEL, canMove, type Move, moveAfter, MOVES, REOPEN } from './moves.js';
import { deliveryOf, type TaskRow } from './task.entity.js';
import { TaskReads } from './task-reads.js';
import { type AttemptEvent, type Claimed, TaskWrites } from './task-writes.js';
import type { Claim } from './write-sql.js';

/** Changes a task in Postgres, and then brings the queue, the watchers and the figures in line with it. */
@Injectable()
export class Lifecycle {
  constructor(
    private readonly reads: TaskReads,
    private readonly writes: TaskWrites,
    private readonly queues: Queues,
    private readonly hints: Hints,
    private readonly ends: EndWatchers,
    private readonly metrics: Metrics,
  ) {}

  async start(claim: Claim): Promise<Claimed | undefined> {
    const claimed = await this.writes.claim(claim);
    if (claimed) this.hints.send('tree', claim.rootId);
    return claimed;
  }

  async append(events: AttemptEvent[]): Promise<void> {
    await this.writes.append(events);
    for (const rootId of new Set(events.map(({ task }) => task.rootId))) this.hints.send('tree', rootId);
    for (const { task, event } of events) {
      if (event.type === 'progress')
        void this.queues.of(task.agent).showProgress(deliveryOf(task), event.fraction);
    }
  }

  /** Ends the attempt that `task` is in. Nothing but its usage is written if it has been superseded. */
  async endAttempt(task: TaskRow, outcome: Outcome, usage?: Usage): Promise<void> {
    const moved = await this.move(task, moveAfter(task, outcome), usage);
    if (!moved && usage) await this.writes.recordUsage({ taskId: task.id, attempt: task.attempt }, usage);
  }

  /** Moves a task without its worker's say, and tells the worker to stop. False if the task has changed. */
  async interrupt(task: TaskRow, move: Move): Promise<boolean> {
    const moved = await this.move(task, move);
    if (moved && task.state === 'running') {
      this.hints.send('abort', attemptKey({ taskId: task.id, attempt: task.attempt }));
    }
    return moved;
  }

  async cancel(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (task.state === 'cancelled') return;
      if (!canMove('cancel', task.state)) {
        throw new Refusal('conflict', `The task has already ${task.state}, so it cannot be cancelled.`);
      }
      if (await this.interrupt(task, CANCEL)) return;
    }
  }

  async retry(id: string, tenant: string): Promise<void> {
    for (;;) {
      const task = await this.reads.get(id, tenant);
      if (!canMove('reopen', task.state)) {
        throw new Refusal(
          'conflict',
          `Only a failed or cancelled task can be retried; this one is ${task.state}.`,
        );
      }
      if (await this.move(task, REOPEN)) return;
    }
  }

  private async move(task: TaskRow, move: Move, usage?: Usage): Promise<boolean> {
    const moved = await this.writes.move(task, move, usage);
    if (!moved) return false;

    const { state, finishedAt } = moved.task;
    this.hints.send('tree', task.rootId);
    if (finishedAt) this.ends.announce(moved);
    // Those who wait for the task are answered first.
    setImmediate(() => {
      this.record(task, move, finishedAt);
      void this.closeJob(task, move);
    });
    if (state === 'queued') {
      await this.queues.deliver(task.agent, {
        ...deliveryOf(task),
        delivery: task.delivery + 1,
        priority: task.priority,
        resumed: task.attempt > 0,
        delayMs: move.delayMs ?? 0,
      });
    }
    return true;
  }

  private async closeJob(task: TaskRow, { error }: Move): Promise<void> {
    const queue = this.queues.of(task.agent);
    const delivery = deliveryOf(task);
    if (task.state === 'queued') await queue.remove(delivery);
    if (task.state === 'running') await (error ? queue.fail(delivery, error.code) : queue.complete(delivery));
  }

  private record(task: TaskRow, { name, outcome, error }: Move, finishedAt: Date | null): void {
    const { id: taskId, agent, attempt } = task;
    const { to, event } = MOVES[name];
    if (task.state === 'running' && outcome) this.metrics.attemptEnded(agent, outcome);
    if (finishedAt) this.metrics.taskFinished(agent, to, finishedAt.getTime() - task.createdAt.getTime());

    const fields = { taskId, traceId: traceIdOf(task.traceparent), agent, attempt, code: error?.code };
    log[name === 'fail' || name === 'requeue' ? 'warn' : 'info'](fields, `Task ${event}`);
  }
}
