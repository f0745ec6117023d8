import { setImmediate as nextTurn } from 'node:timers/promises';

const SLICE_MS = 10;

let sliceStartedAt = 0;
let pause: Promise<void> | undefined;

async function yieldToEventLoop(): Promise<void> {
  await nextTurn();
  sliceStartedAt = performance.now();
  pause = undefined;
}

/** Runs `work` within a shared time slice, so that sockets and timers are served however much work is queued. */
export async function inTimeSlice<Result>(work: () => Result): Promise<Result> {
  while (performance.now() - sliceStartedAt >= SLICE_MS) await (pause ??= yieldToEventLoop());
  return work();
}
