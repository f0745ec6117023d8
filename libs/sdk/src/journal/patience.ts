import type { TaskPast } from '#protocol';
import { AsyncWorkTracker } from './async-work-tracker.js';
import { IoTracker } from './io-tracker.js';
import type { Expected } from '#protocol/replay/replay';

/** Waiting ends at this share of the timeout in any case: the work may be a promise that some library never settles. */
const LONGEST_SHARE = 0.9;
const IO_POLL_MS = 20;
/** For work that cannot be seen, such as a query on a connection that was already open. */
const GRACE_MS = 1000;
/** The same on unchanged code, where slow work is the likelier cause: if the handler has strayed, and if it has not. */
const STRAYED_GRACE_MS = 5000;
const LONG_GRACE_MS = 30_000;

/**
 * Says how much longer to wait for a handler that is blocked on its steps, but may still be at work outside them. The
 * answer decides only when the task parks or stops. It never changes what the handler is given.
 */
export class Patience {
  readonly io = new IoTracker();
  readonly asyncWork: AsyncWorkTracker;
  /** A framework's stream makes a new promise for each read, so one that waits for a tool looks like work under way. */
  isInFramework = false;
  private readonly began = performance.now();
  private lastActive = this.began;

  constructor(
    private readonly timeoutMs: number,
    private readonly code: TaskPast['code'] | undefined,
    onChange: () => void,
  ) {
    this.asyncWork = new AsyncWorkTracker(onChange);
  }

  noteActivity(): void {
    this.lastActive = performance.now();
  }

  msWhileBusy(): number {
    return this.msUntil(() => this.lastActive + (this.asyncWork.mayBeBusy ? GRACE_MS : 0));
  }

  /** `hasStrayed`: the handler has returned, has asked for a step that the record lacks, or is known to have other data. */
  msBeforeGivingUp(
    { beganAfterMs = 0, rule }: Omit<Expected, 'askedAfter' | 'isBinding'>,
    hasStrayed: boolean,
  ): number {
    const isSuspect = this.code === 'changed' || rule === 'unchecked';
    const graceMs = isSuspect ? GRACE_MS : hasStrayed ? STRAYED_GRACE_MS : LONG_GRACE_MS;
    const reachedBy = this.began + Math.min(2 * beganAfterMs, this.timeoutMs / 2);
    return this.msUntil(() => Math.max(this.lastActive, reachedBy) + graceMs);
  }

  private msUntil(timeIfIdle: () => number): number {
    const now = performance.now();
    const longestMs = this.began + this.timeoutMs * LONGEST_SHARE - now;
    if (this.asyncWork.isBusy && !this.isInFramework) return longestMs;
    if (!this.io.isBusy) return Math.min(longestMs, timeIfIdle() - now);
    this.lastActive = now;
    return Math.min(longestMs, IO_POLL_MS);
  }
}
