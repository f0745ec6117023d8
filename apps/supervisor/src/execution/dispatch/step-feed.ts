import { Injectable } from '@nestjs/common';
import type { StepRecord, SupervisorFrame } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { StepReads, type TaskRow } from '../../engine/index.js';
import { Hints } from '../../platform/index.js';
import { SessionRegistry } from './session-registry.js';
import type { HeldAttempt, WorkerSession } from './worker-session.js';

export interface StepHistory {
  frames: SupervisorFrame[];
  /** The last step position that the frames cover. */
  position: number;
}

/** Sends step results to running attempts, strictly in the order in which they were stored. */
@Injectable()
export class StepFeed {
  constructor(
    private readonly steps: StepReads,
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

  /** The recorded steps and graph inputs that a task's next attempt needs before it begins. */
  async historyOf({ id: taskId, node, stepsEnded, openSteps }: TaskRow): Promise<StepHistory> {
    const steps =
      stepsEnded + openSteps > 0 ? await this.steps.since({ taskId, position: 0, withOpen: true }) : [];
    const inputs = node === null ? [] : await this.steps.inputsOf(taskId);
    return {
      frames: [
        ...steps.map((step) => ({ type: 'recorded', step }) as const),
        ...inputs.map((input) => ({ type: 'input', input }) as const),
      ],
      position: steps.reduce((last, { position }) => Math.max(last, position ?? 0), stepsEnded),
    };
  }

  /** For a step that has just been stored from the attempt's own report. */
  confirm(session: WorkerSession, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === attempt.sentUpTo + 1) this.send(session, attempt, step);
    else void this.catchUp(session, attempt);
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

  private send(session: WorkerSession, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === null || step.position <= attempt.sentUpTo) return;
    attempt.sentUpTo = step.position;
    session.transport.send({ type: 'step', taskId: attempt.taskId, attempt: attempt.attempt, step });
  }
}
