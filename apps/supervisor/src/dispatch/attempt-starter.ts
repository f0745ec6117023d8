import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { SpanKind } from '@opentelemetry/api';
import { messageOf } from '#protocol';
import { closeSpan, log, openSpan, queueSpan, traceIdOf } from '#telemetry';
import { Tokens } from '../auth/index.js';
import type { AgentQueue, Delivery } from '../queue/index.js';
import { isOverflow, type Opening } from '../registry/index.js';
import { type Claimed, Lifecycle, TaskReads } from '../tasks/index.js';
import type { Session, SessionPlacement } from './session.js';
import { Sessions } from './sessions.js';
import { type History, StepFeed } from './step-feed.js';

/** A job that was put back is taken again as soon as its slot is free, so the slot is kept for a moment. */
const REST_MS = 250;

function explain(opening: Opening): string {
  const { workerName, offer, load } = opening.placement;
  if (isOverflow(opening)) return `Every slot was busy, so a dynamic copy on ${workerName} took it.`;
  return `It went to the least loaded worker, ${workerName} (${load[offer.mode]} of ${offer.slots} slots busy).`;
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
  async start(queue: AgentQueue, delivery: Delivery, opening: Opening<SessionPlacement>): Promise<void> {
    const { session, workerId, workerName, offer } = opening.placement;
    const slot = { agent: offer.name, mode: opening.mode };
    const claim = {
      ...delivery,
      workerId,
      workerName,
      mode: slot.mode,
      version: offer.version,
      routing: explain(opening),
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

  private assign(session: Session, { task, input }: Claimed, history: History, takenAt: Date): void {
    const { id, attempt, agent, mode, tenant, labels, rootId, parentId, timeoutMs } = task;
    const span = openSpan(queueSpan('process', task), SpanKind.CONSUMER, task.traceparent, takenAt);
    const traceId = traceIdOf(task.traceparent);
    session.hold({ taskId: id, attempt, agent, mode, task, toldUpTo: history.position });
    for (const frame of history.frames) session.wire.send(frame);
    session.wire.send({
      type: 'assign',
      assignment: {
        task: { id, attempt, agent, mode, tenant, labels, rootId, parentId, traceId },
        input,
        stepsSeen: task.stepsSeen,
        timeoutMs,
        token: this.tokens.forAttempt({ taskId: id, attempt }),
        traceparent: span.traceparent,
      },
    });
    // It ends here and not with the attempt, so that the trace stays whole if this replica dies meanwhile.
    closeSpan(span);
  }

  private release({ task }: Claimed): Promise<void> {
    return this.lifecycle.endAttempt(task, {
      kind: 'released',
      message: 'The worker left before it was told.',
    });
  }

  private async settleRefused(queue: AgentQueue, delivery: Delivery): Promise<void> {
    const task = await this.tasks.find(delivery.taskId);
    const state = task?.delivery === delivery.delivery ? task.state : undefined;
    // Its agent has just been paused, or its deadline is about to be enforced.
    if (state === 'queued') await this.putBack(queue, delivery);
    // A running task's job was taken for stalled. It is active again now, and the attempt's end will finish it.
    else if (state !== 'running') await queue.discard(delivery);
  }

  private async putBack(queue: AgentQueue, delivery: Delivery): Promise<void> {
    await queue.putBack(delivery);
    await sleep(REST_MS);
  }
}
