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

const LONGEST_RETRY_DELAY_MS = 3_600_000;

/** For a task or a step. It doubles with each failure. Jitter only adds, by up to half, so a retry is never earlier than was asked. */
export function retryDelay(failures: number, firstMs: number, random = Math.random): number {
  const maxMs = Math.max(LONGEST_RETRY_DELAY_MS, firstMs);
  return Math.round(backoffDelay(failures, { firstMs, maxMs, jitter: [1, 1.5] }, random));
}
