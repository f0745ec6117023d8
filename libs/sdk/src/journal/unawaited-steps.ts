import type { Pending, PendingSteps } from './pending-steps.js';
import type { StepCall } from './step-call.js';

/**
 * Finds the steps that a handler has left running by mistake when it returns, which must be finished before its task is.
 * They are those that cannot have lost a race: nothing has awaited them, or no time has passed since they were asked for,
 * as with `items.forEach(async …)`.
 */
export class UnawaitedSteps {
  /** The index of the first call in this turn of the event loop. */
  private firstOfTurn = Infinity;
  private hasReturned = false;

  constructor(private readonly pending: PendingSteps) {}

  get areUnfinished(): boolean {
    const isLeft = ({ kind, name, call }: Pending) =>
      (kind === 'step' || name !== call.name) && (!call.isAwaited || call.index >= this.firstOfTurn);
    return this.pending.find(isLeft) !== undefined;
  }

  noteCall(call: StepCall): StepCall {
    if (!this.hasReturned) this.firstOfTurn = Math.min(this.firstOfTurn, call.index);
    return call;
  }

  noteTurn(): void {
    if (!this.hasReturned) this.firstOfTurn = Infinity;
  }

  /** From here on, the steps that follow those of the last turn count too. */
  noteReturn(): void {
    this.hasReturned = true;
  }
}
