export interface Backoff {
  /** The delay after the first failure. */
  firstMs: number;
  /** The ceiling, which applies before jitter. */
  maxMs: number;
  /** What each further failure multiplies the delay by. 2 by default. */
  factor?: number;
  /** The delay is multiplied by a random number in this range. No jitter by default. */
  jitter?: readonly [min: number, max: number];
}

/** Exponential backoff: the milliseconds to wait after `failures` consecutive failures, counted from 1. */
export function backoffDelay(failures: number, backoff: Backoff, random = Math.random): number {
  const { firstMs, maxMs, factor = 2, jitter: [min, max] = [1, 1] } = backoff;
  return Math.min(firstMs * factor ** (failures - 1), maxMs) * (min + random() * (max - min));
}
