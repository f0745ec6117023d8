import type { PendingSteps } from './pending-steps.js';
import { StepPromise } from './step-promise.js';

/** Finds the waits that may have taken a signal which the handler has not read. */
export class SignalWaits {
  private readonly names = new Map<StepPromise<unknown>, string>();

  constructor(private readonly pending: PendingSteps) {}

  /** Those whose result it was not given, that nothing awaited, or that only lost races. */
  get unread(): string[] {
    const isUnread = ([wait, name]: [StepPromise<unknown>, string]) =>
      this.pending.has(name) || !wait.hasSubscriber;
    return [...this.names].filter(isUnread).map(([, name]) => name);
  }

  add<Result>(name: string, wait: Promise<Result>): Promise<Result> {
    if (wait instanceof StepPromise) this.names.set(wait, name);
    return wait;
  }

  /** Any other iterable has been used up by the race. */
  noteRace(entrants: unknown, race: Promise<unknown>): void {
    if (!Array.isArray(entrants) && !(entrants instanceof Set)) return;
    for (const each of entrants)
      if (each instanceof StepPromise && this.names.has(each)) each.enterRace(race);
  }
}
