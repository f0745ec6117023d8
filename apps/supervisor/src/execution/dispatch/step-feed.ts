import { Injectable } from '@nestjs/common';
import type { Assignment, StepRecord } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { PastReads, PayloadCodec, StepReads, TaskReads, type TaskRow } from '../../engine/index.js';
import { Hints } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';
import { recordOf, type RecordParts } from './task-info.js';
import type { HeldAttempt, WorkerSession } from './worker-session.js';

export interface StepHistory extends RecordParts, Pick<Assignment, 'origin'> {
  /** The last position that its steps cover. */
  position: number;
}

const NO_HISTORY: StepHistory = { position: 0 };

/** Sends step results to running attempts, strictly in the order in which they were stored. */
@Injectable()
export class StepFeed {
  constructor(
    private readonly steps: StepReads,
    private readonly pasts: PastReads,
    private readonly tasks: TaskReads,
    private readonly payloads: PayloadCodec,
    sessions: SessionRegistry,
    hints: Hints,
  ) {
    hints.on('steps', (key) => {
      for (const session of sessions.all()) {
        const attempt = session.held.get(key);
        if (attempt) void this.catchUp(session, attempt);
      }
    });
  }

  /** All that a task's next attempt needs before it begins. */
  async historyOf(task: TaskRow): Promise<StepHistory> {
    const { id, undoes, tenant } = task;
    if (!undoes) return this.partsOf(task, id);
    const origin = await this.tasks.getFull(undoes, tenant);
    const [own, ofOrigin] = await Promise.all([this.partsOf(task, id), this.partsOf(origin, id)]);
    return {
      ...own,
      origin: recordOf(origin, this.payloads.decrypt(undoes, 'input', origin.input), ofOrigin),
    };
  }

  /** For a step that has just been stored from the attempt's own report. */
  confirm(session: WorkerSession, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === attempt.sentUpTo + 1) this.send(session, attempt, step);
    else void this.catchUp(session, attempt);
  }

  /** Lets a step with `undo` run, now that its beginning is stored. */
  confirmBegun(session: WorkerSession, { taskId, attempt }: HeldAttempt, step: StepRecord): void {
    session.transport.send({ type: 'step', taskId, attempt, step });
  }

  /**
   * `stored` is a position that is known to have been reached. After a failure, the next reconciliation calls this
   * again.
   */
  async catchUp(session: WorkerSession, attempt: HeldAttempt, stored = 0): Promise<void> {
    const { taskId, sentUpTo: position } = attempt;
    try {
      for (const step of await this.steps.since({ taskId, position, withOpen: false }))
        this.send(session, attempt, step);
      attempt.sentUpTo = Math.max(attempt.sentUpTo, stored);
    } catch (error) {
      log.debug({ taskId }, `Steps could not be read: ${messageOf(error)}`);
    }
  }

  private async partsOf(task: TaskRow, replayerId: string): Promise<StepHistory> {
    const { id: taskId, node, stepsEnded, openSteps } = task;
    const hasPast = task.attempt > 1 || task.wasUndone || taskId !== replayerId;
    if (!hasPast && stepsEnded + openSteps === 0 && node === null) return NO_HISTORY;
    const [steps, inputs, past] = await Promise.all([
      stepsEnded + openSteps > 0 ? this.steps.since({ taskId, position: 0, withOpen: true }) : [],
      node === null ? [] : this.steps.inputsOf(taskId),
      hasPast ? this.pasts.of({ taskId, replayerId }) : undefined,
    ]);
    return {
      steps,
      // A node that comes after no other has none, like any task outside a graph.
      inputs: inputs.length > 0 ? inputs : undefined,
      position: steps.reduce((last, { position }) => Math.max(last, position ?? 0), stepsEnded),
      past,
    };
  }

  private send(session: WorkerSession, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === null || step.position <= attempt.sentUpTo) return;
    attempt.sentUpTo = step.position;
    session.transport.send({ type: 'step', taskId: attempt.taskId, attempt: attempt.attempt, step });
  }
}
