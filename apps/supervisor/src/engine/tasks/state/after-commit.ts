import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { attemptKey } from '#protocol';
import { closeSpan, log, traceIdOf } from '#telemetry';
import { Metrics } from '../../../fleet/index.js';
import { Hints, inChunks, Queues } from '../../../platform/index.js';
import { EndWatchers } from '../read/index.js';
import { jobRefOf, type QueuedTask, type TaskRow } from '../store/index.js';
import type { Changes, Moved } from './changes.js';
import { type MoveRequest, MOVES } from './moves.js';

const CLEANUP_CHUNK = 200;

/** Tells the queues, workers, watchers and metrics what a commit did. Background duties repair what it misses. */
@Injectable()
export class AfterCommit {
  constructor(
    private readonly queues: Queues,
    private readonly hints: Hints,
    private readonly ends: EndWatchers,
    private readonly metrics: Metrics,
  ) {}

  /** Resolves once the jobs are in their queues. It never rejects. */
  async publish({ created, moved, ready, stepped, staleJobs, touchedGates }: Changes): Promise<void> {
    for (const each of moved) this.announce(each);
    for (const task of stepped) {
      this.hints.send('tree', task.rootId);
      if (task.state === 'running')
        this.hints.send('steps', attemptKey({ taskId: task.id, attempt: task.attempt }));
    }
    for (const { task } of created) {
      if (!task.undoes) this.metrics.taskSubmitted(task.agent);
      if (task.parentId) this.hints.send('tree', task.rootId);
    }
    for (const tenant of new Set([...created, ...moved].map(({ task }) => task.tenant)))
      this.hints.send('tenant', encodeURIComponent(tenant));
    for (const task of staleJobs) void this.queues.of(task).remove(jobRefOf(task));
    if (touchedGates) this.hints.sendHere('gates');
    if (moved.length > 0) void this.cleanUpLater(moved);

    await Promise.all(ready.map((each) => this.enqueue(each)));
    for (const { span } of created) closeSpan(span);
  }

  private announce(moved: Moved): void {
    const { task, request } = moved;
    this.hints.send('tree', task.rootId);
    if (task.finishedAt) this.ends.announce(moved);
    if (request.isInterrupt && request.task.state === 'running') {
      this.hints.send('abort', attemptKey({ taskId: task.id, attempt: task.attempt }));
    }
  }

  private enqueue({ task, dueInMs }: QueuedTask): Promise<void> {
    const { priority, attempt } = task;
    return this.queues.enqueue(task, {
      priority,
      resumed: attempt > 0,
      delayMs: Math.max(0, dueInMs),
      ...jobRefOf(task),
    });
  }

  /** Deferred and in chunks, so that callers who wait for a task are answered first, even for a large tree. */
  private async cleanUpLater(moved: Moved[]): Promise<void> {
    await nextTurn();
    for (const chunk of inChunks(moved, CLEANUP_CHUNK)) {
      for (const each of chunk) this.cleanUp(each);
      if (chunk.length === CLEANUP_CHUNK) await sleep(1);
    }
  }

  private cleanUp({ request, task }: Moved): void {
    const { id: taskId, agent, attempt } = task;
    const { task: before, move } = request;
    const { name, error } = move;
    if (before.state === 'queued' && !before.gated) void this.queues.of(before).remove(jobRefOf(before));
    if (before.state === 'running') {
      const queue = this.queues.of(before);
      void (error ? queue.fail(jobRefOf(before), error.code) : queue.complete(jobRefOf(before)));
    }
    this.recordMetrics(request, task);

    const fields = { taskId, traceId: traceIdOf(task.traceparent), agent, attempt, code: error?.code };
    log[name === 'fail' || name === 'requeue' ? 'warn' : 'info'](fields, `Task ${MOVES[name].event}`);
  }

  private recordMetrics({ task: before, move, usage }: MoveRequest, task: TaskRow): void {
    const { agent, state, createdAt, startedAt, finishedAt } = task;
    const sinceSubmit = (time: Date) => time.getTime() - createdAt.getTime();
    if (before.state === 'running') {
      if (move.outcome) this.metrics.attemptEnded(agent, move.outcome, usage);
      if (task.attempt === 1 && startedAt) this.metrics.taskWaited(agent, sinceSubmit(startedAt));
    }
    if (move.name === 'requeue' && move.error) this.metrics.taskRetried(agent, move.error.code);
    if (!finishedAt) return;
    if (task.undoes) return this.metrics.undoFinished(agent, state);
    if (move.name === 'fail' && move.error) this.metrics.taskFailed(agent, move.error.code);
    this.metrics.taskFinished(agent, state, sinceSubmit(finishedAt));
  }
}
