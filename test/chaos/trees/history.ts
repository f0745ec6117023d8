import { readFileSync } from 'node:fs';

async function allTasks(client) {
  const tasks = [];
  let cursor;
  do {
    const page = await client.list({ limit: 1000, cursor });
    tasks.push(...page.items);
    cursor = page.next;
  } while (cursor);
  return tasks;
}

/** Gathers what the checker reads: what the users were told, what is stored, and what the agents did. */
export async function readHistory(api, orders, ledgerPath) {
  const trees = [];
  for (const order of orders) trees.push({ ...order, stored: await api.eventsOf(order, { follow: false }) });
  const lines = readFileSync(ledgerPath, 'utf8').trim().split('\n');
  return { trees, tasks: await allTasks(api.client), ledger: lines.map((line) => JSON.parse(line)) };
}

export function countsOf({ trees, tasks, ledger }) {
  const events = trees.flatMap(({ stored }) => stored);
  const losses = events.filter(({ data }) => data.error?.code === 'worker_lost');
  const runs = ledger.filter(({ type }) => type === 'ran');
  return {
    trees: trees.length,
    cancelled: trees.filter(({ state }) => state === 'cancelled').length,
    tasks: tasks.length,
    events: events.length,
    lostAttempts: losses.length,
    stepRuns: runs.length,
    repeatedRuns: runs.length - new Set(runs.map(({ taskId, step }) => `${taskId} ${step}`)).size,
  };
}
