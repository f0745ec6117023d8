import type { StepRecord } from '#protocol';

/** Passes ended steps from the supervisor to an attempt, and buffers those that arrive before it listens. */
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
