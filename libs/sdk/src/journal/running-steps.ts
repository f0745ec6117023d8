import type { Outcome } from '#protocol';

/** One attempt's step functions that have not ended. One that ignores its signal may outlast the attempt. */
export class RunningSteps {
  private count = 0;
  private undoable = 0;
  private readonly waiting: (() => void)[] = [];

  add(hasUndo: boolean): void {
    this.count++;
    if (hasUndo) this.undoable++;
  }

  remove(hasUndo: boolean): void {
    if (hasUndo) this.undoable--;
    if (--this.count === 0) for (const resolve of this.waiting.splice(0)) resolve();
  }

  /** For an attempt that has ended: resolves once they all have. Undefined if no retry or undo need wait for any. */
  stoppedAfter({ kind }: Outcome, signal: AbortSignal): Promise<void> | undefined {
    // A handler may return after its timeout, and its attempt has still failed.
    if ((kind === 'succeeded' && !signal.aborted ? this.undoable : this.count) === 0) return undefined;
    return new Promise((resolve) => this.waiting.push(resolve));
  }
}
