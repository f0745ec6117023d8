// What a stored database holds: how it is put in, and how it is read back.
import { join } from 'node:path';
import { readEverywhere, sayInRoom, storeEverywhere } from '../support/payloads.js';
import { until } from '../support/process.mjs';

export const DATABASES = join(__dirname, 'databases');
export const WAITERS = join(__dirname, 'agents');
export const TEXT = 'Grüße from the harbour 🚢';

/** Gives the tasks' ids by name, and a key. */
export async function fill(api, postgres, neighbours) {
  const { client, reasonIs, stepsOf, childrenOf } = api;
  const hoard = await storeEverywhere(api, neighbours, TEXT, { subject: 'ada', budget: { usd: 1 } });
  (await sayInRoom(api, postgres, TEXT)).close();
  await until(async () => (await client.list({ state: ['queued', 'running'] })).items.length === 0);

  const waiter = (on, rest) => client.submit({ agent: 'waiter', input: { on }, ...rest });
  const tasks = {
    hoard,
    signal: await waiter('signal', { thread: 'one' }),
    gated: await waiter('none', { thread: 'one' }),
    approval: await waiter('approval'),
    children: await waiter('children'),
    running: await waiter('work'),
    failed: await waiter('mending', { retry: { attempts: 1 } }),
    cancelled: await waiter('signal'),
  };
  for (const code of ['signal', 'approval', 'children']) await reasonIs(tasks[code], code);
  [tasks.child] = await childrenOf(tasks.children);
  for (const task of [tasks.child, tasks.cancelled]) await reasonIs(task, 'signal');
  await client.cancel(tasks.cancelled.id);
  await client.wait(tasks.failed.id);
  await until(async () => (await stepsOf(tasks.running)).length === 1);
  await client.pause('waiter');
  tasks.queued = await waiter('none', { labels: { kept: 'yes' } });

  const { key } = await client.keys.create({ name: 'reader', scopes: ['read'] });
  return { key, ids: Object.fromEntries(Object.entries(tasks).map(([name, { id }]) => [name, id])) };
}

/** What does not change when a supervisor starts. A stack names the files of whichever machine made it. */
export async function readBack(api, ids) {
  const { client } = api;
  const answers = {
    ...(await readEverywhere(api, { id: ids.hoard })),
    failed: await client.get(ids.failed),
    cancelled: await client.get(ids.cancelled),
    approvals: await client.approvals(),
    room: await client.rooms.history('hoard'),
    personaMemories: await client.memories.list('gossip'),
  };
  return JSON.parse(JSON.stringify(answers, (field, value) => (field === 'stack' ? undefined : value)));
}
