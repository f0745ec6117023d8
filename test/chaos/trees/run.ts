import { setTimeout as sleep } from 'node:timers/promises';
import { createClient } from 'godmode/client';
import { KEY } from '../../support/stack.js';
import { Dice } from './dice.js';
import { readHistory } from './history.js';
import { User } from './user.js';

const USERS = 12;
const USERS_WITH_THREADS = 2;
/** It only keeps a failure from hanging: the checker then names the tasks that never ended. */
export const PATIENCE_MS = 90_000;

async function inflict(cluster, faults) {
  for (const fault of faults) {
    await sleep(fault.afterMs);
    await cluster.suffer(fault);
  }
}

/** Keeps users at work until the last fault is over, lets their trees end, and gives the history. */
export async function runChaos(cluster, { seed, lanes, ledger }) {
  const users = Array.from({ length: USERS }, (_, index) => {
    const { url } = cluster.balancers[index % 2];
    const client = createClient({ url, key: KEY, retryFor: PATIENCE_MS });
    const name = `user${index}`;
    return new User(name, client, new Dice(seed, name), ledger);
  });

  let isOver = false;
  const errors = [];
  const working = users.map((user, index) => {
    const habit = index < USERS_WITH_THREADS ? { thread: `thread${index}`, atOnce: 3 } : { atOnce: 1 };
    return user.work(() => isOver, habit).catch((error) => errors.push(error));
  });
  // Both lanes must end before the stack does, or a restart would outlive it.
  await Promise.all(lanes.map((faults) => inflict(cluster, faults).catch((error) => errors.push(error))));
  isOver = true;
  await Promise.race([Promise.all(working), sleep(PATIENCE_MS, undefined, { ref: false })]);

  const orders = users.flatMap((user) => user.orders);
  return { errors, history: await readHistory(cluster.balancers[0], orders, ledger) };
}
