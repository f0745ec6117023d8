import { setImmediate as nextTurn } from 'node:timers/promises';

/**
 * Gives a function that runs `work` again, never overlapping. It settles with a run that began after it was called,
 * and all the calls that come before that run share it.
 */
export function coalesce(work: () => Promise<void>): () => Promise<void> {
  let last: Promise<unknown> = Promise.resolve();
  let next: Promise<void> | undefined;

  async function runAfter(previous: Promise<unknown>): Promise<void> {
    await previous;
    await nextTurn();
    next = undefined;
    await work();
  }

  return () => {
    if (!next) {
      next = runAfter(last);
      last = next.catch(() => undefined);
    }
    return next;
  };
}
