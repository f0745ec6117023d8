import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import type { TaskInfo } from '#protocol';
import { closeSpan, log, openSpan, queueSpan, traceIdOf } from '#telemetry';
import { messageOf } from '#util/text';
import { Tokens } from '../../access/index.js';
import { type StartedAttempt, Lifecycle, TaskReads, type TaskRow } from '../../engine/index.js';
import { isOverflow, type FreeSlot } from '../../fleet/index.js';
import type { AgentQueue, JobRef } from '../../platform/index.js';
import type { Session, SessionPlacement } from './session.js';
import { Sessions } from './sessions.js';
import { type History, StepFeed } from './step-feed.js';

/** A job that was put back is taken again as soon as its slot is free, so the slot is kept for a moment. */
const REST_MS = 250;

function explain(opening: FreeSlot): string {
  const { workerName, offer, load } = opening.placement;
  if (isOverflow(opening)) return `Every slot was busy, so a dynamic copy on ${workerName} took it.`;
  return `It went to the least loaded worker, ${workerName} (${load[offer.mode]} of ${offer.slots} slots busy).`;
}

export function infoOf(task: TaskRow): TaskInfo {
  const { id, attempt, agent, mode, handler, tenant, labels, rootId, parentId } = task;
  return {
    id,
    attempt,
    agent,
    mode,
    handler,
    tenant,
    labels,
    rootId,
    parentId,
    traceId: traceIdOf(task.traceparent),
    thread: task.gates?.find(({ kind }) => kind === 'thread')?.key,
    subject: task.subject ?? undefined,
  };
}

/** Turns a delivery into an attempt: claims the task in Postgres, then hands it to the worker. */
@Injectable()
export class AttemptStarter {
  constructor(
    private readonly lifecycle: Lifecycle,
    private readonly tasks: TaskReads,
    private readonly sessions: Sessions,
    private readonly feed: StepFeed,
    private readonly tokens: Tokens,
  ) {}

  /** Fills the slot before its first `await`, and never rejects. */
  async start(queue: AgentQueue, delivery: JobRef, opening: FreeSlot<SessionPlacement>): Promise<void> {
    const { session, workerId, workerName, offer } = opening.placement;
    const slot = { agent: offer.name, mode: opening.mode };
    const claim = {
      workerId,
      workerName,
      mode: slot.mode,
      version: offer.version,
      routing: explain(opening),
      ...delivery,
    };
    const takenAt = new Date();
    this.sessions.occupy(session, slot);
    session.claiming.add(claim);
    try {
      const claimed = await this.lifecycle.start(claim);
      const history = claimed && (await this.feed.historyOf(claimed.task));
      if (history && !session.closed) return this.assign(session, claimed, history, takenAt);
      if (claimed) await this.release(claimed);
      else await this.settleRefused(queue, delivery);
    } catch (error) {
      // If the claim did commit, the audit finds an attempt that no worker has, and releases it.
      log.debug({ taskId: delivery.taskId }, `A task could not be started: ${messageOf(error)}`);
      await this.putBack(queue, delivery);
    } finally {
      session.claiming.delete(claim);
    }
    this.sessions.vacate(session, slot);
  }

  /** Gives a claimed attempt to a worker or a pod. Its spans hang from `traceparent`. */
  handOver(session: Session, { task, input }: StartedAttempt, history: History, traceparent: string): void {
    const { id: taskId, attempt, agent, mode, stepsSeen, timeoutMs } = task;
    const token = this.tokens.forAttempt({ taskId, attempt });
    session.hold({ taskId, attempt, agent, mode, task, toldUpTo: history.position });
    for (const frame of history.frames) session.wire.send(frame);
    session.wire.send({
      type: 'assign',
      assignment: { task: infoOf(task), input, stepsSeen, timeoutMs, token, traceparent },
    });
  }

  private assign(session: Session, claimed: StartedAttempt, history: History, takenAt: Date): void {
    const { task } = claimed;
    const span = openSpan(queueSpan('process', task), SpanKind.CONSUMER, task.traceparent, takenAt);
    this.handOver(session, claimed, history, span.traceparent);
    // It ends here and not with the attempt, so that the trace stays whole if this replica dies meanwhile.
    closeSpan(span);
  }

  private release({ task }: StartedAttempt): Promise<void> {
    return this.lifecycle.endAttempt(task, {
      kind: 'released',
      message: 'The worker left before it was told.',
    });
  }

  /** For a job that was taken, and whose task could not be claimed. */
  async settleRefused(queue: AgentQueue, delivery: JobRef): Promise<'put back' | 'dropped'> {
    const task = await this.tasks.find(delivery.taskId);
    const state = task?.jobNumber === delivery.jobNumber ? task.state : undefined;
    // Its agent has just been paused, or its deadline is about to be enforced.
    if (state === 'queued') {
      await this.putBack(queue, delivery);
      return 'put back';
    }
    // A running task's job was taken for stalled. It is active again now, and the attempt's end will finish it.
    if (state !== 'running') await queue.discard(delivery);
    return 'dropped';
  }

  private async putBack(queue: AgentQueue, delivery: JobRef): Promise<void> {
    await queue.putBack(delivery);
    await sleep(REST_MS);
  }
}
