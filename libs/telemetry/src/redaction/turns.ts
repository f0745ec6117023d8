import { setImmediate as nextTurn } from 'node:timers/promises';

const TURN_MS = 10;

let turnBegan = 0;
let pause: Promise<void> | undefined;

async function letOthersGo(): Promise<void> {
  await nextTurn();
  turnBegan = performance.now();
  pause = undefined;
}

/** However many pieces of work are lined up through this, sockets and timers are served between them. */
export async function inTurn<Result>(work: () => Result): Promise<Result> {
  while (performance.now() - turnBegan >= TURN_MS) await (pause ??= letOthersGo());
  return work();
}
