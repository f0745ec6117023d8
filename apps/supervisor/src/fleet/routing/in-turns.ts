import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 20;

/** As `map`, but it lets other work in. A batch's inputs may each take long to check, and no limit is on their sum. */
export async function mapInTurns<Item, Result>(
  items: Item[],
  change: (item: Item) => Result,
): Promise<Result[]> {
  const results: Result[] = [];
  let turnStart = performance.now();
  for (const item of items) {
    if (performance.now() - turnStart > TURN_MS) {
      await nextTurn();
      turnStart = performance.now();
    }
    results.push(change(item));
  }
  return results;
}
