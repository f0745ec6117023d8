import { setTimeout as sleep } from 'node:timers/promises';

/** Wakes the duties together, on multiples of their intervals. Waking the process costs more than most ticks do. */
export class AlignedTimer {
  private readonly pending = new Map<number, Promise<unknown>>();

  /** At least half an interval away, so that a slow duty still pauses between ticks. */
  next(intervalMs: number): Promise<unknown> {
    const now = performance.now();
    const at = Math.ceil(now / intervalMs + 0.5) * intervalMs;
    const wakeUp =
      this.pending.get(at) ?? sleep(at - now, null, { ref: false }).then(() => this.pending.delete(at));
    this.pending.set(at, wakeUp);
    return wakeUp;
  }
}
