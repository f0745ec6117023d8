import { Injectable } from '@nestjs/common';
import { attemptKey } from '#protocol';
import { TaskLifecycle, type TaskRow, TaskScans } from '../../engine/index.js';
import { DutyScheduler, type Duty } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';
import { StepFeed } from './step-feed.js';

const keyOf = (task: TaskRow) => attemptKey({ taskId: task.id, attempt: task.attempt });

/**
 * Compares the attempts that connected workers hold with those that Postgres says they run. It aborts an attempt whose
 * cancel hint was lost, sends step results that an attempt has missed, and releases an attempt that a replica started
 * but never sent to the worker.
 */
@Injectable()
export class AttemptReconciler implements Duty {
  constructor(
    private readonly sessions: SessionRegistry,
    private readonly scans: TaskScans,
    private readonly lifecycle: TaskLifecycle,
    private readonly feed: StepFeed,
    duties: DutyScheduler,
  ) {
    duties.every(500, this);
  }

  async tick(): Promise<void> {
    const sessions = this.sessions.all();
    if (sessions.length === 0) return;
    // An attempt that starts during the query may be missing from its result, so list the held attempts first.
    const heldBefore = sessions.flatMap((session) =>
      [...session.held].map(([key, held]) => ({ session, key, held })),
    );
    const { current, running } = await this.scans.runningIn(sessions);

    const byKey = new Map(running.map((task) => [keyOf(task), task]));
    for (const { session, key, held } of heldBefore) {
      if (!current.has(session.sessionId) || !session.held.has(key)) continue;
      const task = byKey.get(key);
      if (!task) session.abort(held);
      else if (task.stepsEnded > held.sentUpTo) void this.feed.catchUp(session, held, task.stepsEnded);
    }

    // Releasing an attempt that has ended since the query does nothing, because the write is guarded.
    const byWorker = new Map(sessions.map((session) => [session.workerId, session]));
    const unassigned = running.filter((task) => {
      const session = byWorker.get(task.workerId ?? '');
      return (
        session && !session.closed && !session.holdsOrIsStarting({ taskId: task.id, attempt: task.attempt })
      );
    });
    const message = 'The supervisor was interrupted before it told the worker.';
    await Promise.all(
      unassigned.map((task) => this.lifecycle.endAttempt(task, { kind: 'released', message })),
    );
  }
}
