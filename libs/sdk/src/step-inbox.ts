import type { StepRecord } from '#protocol';

/** Carries the ends of steps from the supervisor to an attempt, and keeps those that come before it listens. */
export class StepInbox {
  private readonly early: StepRecord[] = [];
  private listener?: (step: StepRecord) => void;

  put(step: StepRecord): void {
    if (this.listener) this.listener(step);
    else this.early.push(step);
  }

  listen(listener: (step: StepRecord) => void): void {
    this.listener = listener;
    for (const step of this.early.splice(0)) listener(step);
  }
}
