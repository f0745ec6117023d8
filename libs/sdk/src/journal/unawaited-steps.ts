import type { StepKind } from '#protocol';
import type { Pending, PendingSteps } from './pending-steps.js';
import { trackRaces } from './race-tracker.js';
import type { StepCall } from '#protocol/replay/step-call';

/** A step's backoffs and pauses count as the step. */
const isOwnWork = ({ kind, name, call }: Pending) => kind === 'step' || name !== call.name;
const isChildWork = ({ kind }: Pending) => kind === 'call' || kind === 'map';

/** These end a race that is written by hand, as a timeout or a stop signal does. */
const INTERRUPTIONS: StepKind[] = ['sleep', 'signal', 'approval'];

/**
 * Finds the work that a handler has left running by mistake when it returns, as with `items.forEach(async …)`, and which
 * must be finished before its task is. That is all but what may have lost a race, and children whose result nothing wants.
 */
export class UnawaitedSteps {
  /** Whether any was found. */
  wereFound = false;
  /** The index of the first call in this turn of the event loop. It and later ones have had no time to lose a race. */
  private firstOfTurn = Infinity;
  private mayHaveRaced = false;
  private hasReturned = false;

  constructor(private readonly pending: PendingSteps) {
    trackRaces();
  }

  get areUnfinished(): boolean {
    const areUnfinished = this.pending.find((step) => this.isLeft(step)) !== undefined;
    this.wereFound ||= areUnfinished;
    return areUnfinished;
  }

  noteCall(call: StepCall): StepCall {
    if (!this.hasReturned) this.firstOfTurn = Math.min(this.firstOfTurn, call.index);
    return call;
  }

  noteRace(): void {
    if (!this.hasReturned) this.mayHaveRaced = true;
  }

  /** A failure ends a `Promise.all` as a winner ends a race. */
  noteGiven(step: Pending, hasFailed: boolean): void {
    if (this.mayHaveRaced || step.name !== step.call.name) return;
    if (!hasFailed && !INTERRUPTIONS.includes(step.kind)) return;
    if (this.pending.find((other) => isOwnWork(other) || isChildWork(other))) this.noteRace();
  }

  noteTurn(): void {
    if (!this.hasReturned) this.firstOfTurn = Infinity;
  }

  /** From here on, the steps that follow those of the last turn count too. */
  noteReturn(): void {
    this.hasReturned = true;
  }

  private isLeft(step: Pending): boolean {
    const { index, isAwaited, isRead } = step.call;
    const cannotHaveLost = !this.mayHaveRaced || index >= this.firstOfTurn;
    return isOwnWork(step) ? !isAwaited || cannotHaveLost : isChildWork(step) && isRead && cannotHaveLost;
  }
}
