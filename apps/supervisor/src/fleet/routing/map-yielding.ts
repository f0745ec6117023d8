import { setImmediate as yieldToEventLoop } from 'node:timers/promises';

const TIME_SLICE_MS = 20;

/** As `map`, but it yields to the event loop. A batch's inputs may each be slow to check, and the total has no limit. */
export async function mapYielding<Item, Result>(
  items: Item[],
  transform: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let sliceStart = performance.now();
  for (const item of items) {
    if (performance.now() - sliceStart > TIME_SLICE_MS) {
      await yieldToEventLoop();
      sliceStart = performance.now();
    }
    results.push(transform(item));
  }
  return results;
}
