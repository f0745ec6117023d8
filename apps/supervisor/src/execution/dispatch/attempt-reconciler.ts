import { Injectable } from '@nestjs/common';
import { attemptKey } from '#protocol';
import { Lifecycle, type TaskRow, TaskScans } from '../../engine/index.js';
import { Duties, type Duty } from '../../platform/index.js';
import type { Session } from './session.js';
import { Sessions } from './sessions.js';
import { StepFeed } from './step-feed.js';

const keyOf = (task: TaskRow) => attemptKey({ taskId: task.id, attempt: task.attempt });

function knowsOf(session: Session, task: TaskRow): boolean {
  return session.held.has(keyOf(task)) || [...session.claiming].some(({ taskId }) => taskId === task.id);
}

/**
 * Compares what the connected workers hold with what Postgres says they run. It aborts an attempt whose cancel
 * hint was lost, tells one of the steps that it has not heard of, and releases one that was claimed by a replica that died before telling the worker.
 */
@Injectable()
export class AttemptReconciler implements Duty {
  constructor(
    private readonly sessions: Sessions,
    private readonly scans: TaskScans,
    private readonly lifecycle: Lifecycle,
    private readonly feed: StepFeed,
    duties: Duties,
  ) {
    duties.every(500, this);
  }

  async tick(): Promise<void> {
    const sessions = this.sessions.all();
    if (sessions.length === 0) return;
    // An attempt that starts during the query may be missing from its answer, so note them first.
    const heldBefore = sessions.flatMap((session) =>
      [...session.held].map(([key, held]) => ({ session, key, held })),
    );
    const { current, running } = await this.scans.runningIn(sessions);

    const byKey = new Map(running.map((task) => [keyOf(task), task]));
    for (const { session, key, held } of heldBefore) {
      if (!current.has(session.sessionId) || !session.held.has(key)) continue;
      const task = byKey.get(key);
      if (!task) session.abort(held);
      else if (task.stepsEnded > held.toldUpTo) void this.feed.catchUp(session, held, task.stepsEnded);
    }

    // One that has ended since the query is released in vain, because the write is guarded.
    const byWorker = new Map(sessions.map((session) => [session.workerId, session]));
    const untold = running.filter((task) => {
      const session = byWorker.get(task.workerId ?? '');
      return session && !session.closed && !knowsOf(session, task);
    });
    const message = 'The supervisor was interrupted before it told the worker.';
    await Promise.all(untold.map((task) => this.lifecycle.endAttempt(task, { kind: 'released', message })));
  }
}
