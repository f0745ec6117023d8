import { setTimeout as sleep } from 'node:timers/promises';

/** Wakes the duties together, on multiples of their intervals. Waking the process costs more than most ticks do. */
export class AlignedTimer {
  private readonly coming = new Map<number, Promise<unknown>>();

  /** At least half an interval away, so that a slow duty still rests. */
  next(intervalMs: number): Promise<unknown> {
    const now = performance.now();
    const at = Math.ceil(now / intervalMs + 0.5) * intervalMs;
    const beat =
      this.coming.get(at) ?? sleep(at - now, null, { ref: false }).then(() => this.coming.delete(at));
    this.coming.set(at, beat);
    return beat;
  }
}
