import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import type { TaskRecord } from '#protocol';
import { closeSpan, log, openSpan, queueSpan } from '#telemetry';
import { messageOf } from '#util/text';
import { TokenSigner } from '../../access/index.js';
import { TaskLifecycle, type StartedAttempt, TaskReads } from '../../engine/index.js';
import { type FreeSlot, isOverflow } from '../../fleet/index.js';
import type { AgentQueue, JobRef } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';
import { StepFeed, type StepHistory } from './step-feed.js';
import { recordOf } from './task-info.js';
import type { SessionPlacement, WorkerSession } from './worker-session.js';

/** A job that was put back is taken again as soon as its slot is free, so the slot is kept for a moment. */
const PUT_BACK_DELAY_MS = 250;

function describeRouting(freeSlot: FreeSlot): string {
  const { workerName, offer, load } = freeSlot.placement;
  if (isOverflow(freeSlot)) return `Every slot was busy, so a dynamic copy on ${workerName} took it.`;
  return `It went to the least loaded worker, ${workerName} (${load[offer.mode]} of ${offer.slots} slots busy).`;
}

/** Sends a record's steps and inputs one at a time, and gives the rest of it. */
function sendAhead(
  { transport }: WorkerSession,
  { steps = [], inputs = [], ...rest }: TaskRecord,
  ofOrigin?: true,
): TaskRecord {
  for (const step of steps) transport.send({ type: 'recorded', step, ofOrigin });
  for (const input of inputs) transport.send({ type: 'input', input, ofOrigin });
  return rest;
}

/** Turns a job into an attempt: starts the attempt in Postgres, then assigns it to the worker. */
@Injectable()
export class AttemptStarter {
  constructor(
    private readonly lifecycle: TaskLifecycle,
    private readonly tasks: TaskReads,
    private readonly sessions: SessionRegistry,
    private readonly feed: StepFeed,
    private readonly tokens: TokenSigner,
  ) {}

  /** Fills the slot before its first `await`, and never rejects. */
  async start(queue: AgentQueue, job: JobRef, freeSlot: FreeSlot<SessionPlacement>): Promise<void> {
    const { session, workerId, workerName, offer } = freeSlot.placement;
    const slot = { agent: offer.name, mode: freeSlot.mode };
    const start = {
      workerId,
      workerName,
      mode: slot.mode,
      version: offer.version,
      code: offer.code,
      routing: describeRouting(freeSlot),
      ...job,
    };
    const takenAt = new Date();
    this.sessions.occupy(session, slot);
    session.starting.add(start);
    try {
      const started = await this.lifecycle.start(start);
      const history = started && (await this.feed.historyOf(started.task));
      if (history && !session.closed) return this.assign(session, started, history, takenAt);
      if (started) await this.release(started);
      else await this.handleRefused(queue, job);
    } catch (error) {
      // If the start did commit, the AttemptReconciler finds an attempt that no worker has, and releases it.
      log.debug({ taskId: job.taskId }, `A task could not be started: ${messageOf(error)}`);
      await this.putBack(queue, job);
    } finally {
      session.starting.delete(start);
    }
    this.sessions.vacate(session, slot);
  }

  /** Sends a started attempt to a worker or a pod. `traceparent` is the parent of its spans. */
  handOver(
    session: WorkerSession,
    { task, input }: StartedAttempt,
    history: StepHistory,
    traceparent: string,
  ): void {
    const { id: taskId, attempt, agent, mode, timeoutMs } = task;
    const token = this.tokens.forAttempt({ taskId, attempt });
    session.hold({ taskId, attempt, agent, mode, task, sentUpTo: history.position });
    const record = sendAhead(session, recordOf(task, input, history));
    const origin = history.origin && sendAhead(session, history.origin, true);
    session.transport.send({
      type: 'assign',
      assignment: { ...record, origin, timeoutMs, token, traceparent },
    });
  }

  private assign(session: WorkerSession, started: StartedAttempt, history: StepHistory, takenAt: Date): void {
    const { task } = started;
    const span = openSpan(queueSpan('process', task), SpanKind.CONSUMER, task.traceparent, takenAt);
    this.handOver(session, started, history, span.traceparent);
    // The span ends here and not with the attempt, so that the trace stays whole if this replica dies meanwhile.
    closeSpan(span);
  }

  private release({ task }: StartedAttempt): Promise<void> {
    return this.lifecycle.endAttempt(task, {
      kind: 'released',
      message: 'The worker left before it was told.',
    });
  }

  /** Puts back or drops a job that was taken, but for which Postgres refused to start an attempt. */
  async handleRefused(queue: AgentQueue, job: JobRef): Promise<'put back' | 'dropped'> {
    const task = await this.tasks.find(job.taskId);
    const state = task?.jobNumber === job.jobNumber ? task.state : undefined;
    // Its agent has just been paused, or its deadline is about to be enforced.
    if (state === 'queued') {
      await this.putBack(queue, job);
      return 'put back';
    }
    // BullMQ treated a running task's job as stalled. It is active again, and the attempt's end will finish it.
    if (state !== 'running') await queue.discard(job);
    return 'dropped';
  }

  private async putBack(queue: AgentQueue, job: JobRef): Promise<void> {
    await queue.putBack(job);
    await sleep(PUT_BACK_DELAY_MS);
  }
}
