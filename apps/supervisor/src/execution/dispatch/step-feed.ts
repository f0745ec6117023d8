import { Injectable } from '@nestjs/common';
import type { StepRecord, SupervisorFrame } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { StepReads, type TaskRow } from '../../engine/index.js';
import { Hints } from '../../platform/index.js';
import type { HeldAttempt, Session } from './session.js';
import { Sessions } from './sessions.js';

export interface History {
  frames: SupervisorFrame[];
  /** The position up to which they go. */
  position: number;
}

/** Tells running attempts of their steps' ends, strictly in the order in which those were stored. */
@Injectable()
export class StepFeed {
  constructor(
    private readonly steps: StepReads,
    sessions: Sessions,
    hints: Hints,
  ) {
    hints.on('steps', (key) => {
      for (const session of sessions.all()) {
        const attempt = session.held.get(key);
        if (attempt) void this.catchUp(session, attempt);
      }
    });
  }

  /** What a task's next attempt must know before it begins. */
  async historyOf({ id: taskId, node, stepsEnded, openSteps }: TaskRow): Promise<History> {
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
  confirm(session: Session, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === attempt.toldUpTo + 1) this.tell(session, attempt, step);
    else void this.catchUp(session, attempt);
  }

  /** `stored` is a position that is known to have been reached. If this fails, the audit calls it again. */
  async catchUp(session: Session, attempt: HeldAttempt, stored = 0): Promise<void> {
    const { taskId, toldUpTo: position } = attempt;
    try {
      for (const step of await this.steps.since({ taskId, position, withOpen: false }))
        this.tell(session, attempt, step);
      attempt.toldUpTo = Math.max(attempt.toldUpTo, stored);
    } catch (error) {
      log.debug({ taskId }, `Steps could not be read: ${messageOf(error)}`);
    }
  }

  private tell(session: Session, attempt: HeldAttempt, step: StepRecord): void {
    if (step.position === null || step.position <= attempt.toldUpTo) return;
    attempt.toldUpTo = step.position;
    session.wire.send({ type: 'step', taskId: attempt.taskId, attempt: attempt.attempt, step });
  }
}
