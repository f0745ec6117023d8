import { until } from '../process.mjs';

/** Gives each of the console's pages something to show. `note` goes wherever a user or an agent can write freely. */
export async function furnish(client, note) {
  const customer = { name: note };
  await client.submit({ agent: 'refund', input: { order: 'A-1042', amount: 80, customer } });
  await client.submit({ agent: 'review', input: { summary: note, data: [{ term: note, pages: [3, 14] }] } });
  await client.run({ agent: 'triage', input: { text: note } });
  await client.run({ agent: 'triage', input: { text: note }, tenant: note });
  await client.budgets.put('day', { usd: 25, tokens: 5_000_000 });
  await client.memories.remember('triage', { content: note, subject: note });
  await client.putSchedule('morning-digest', {
    cron: '0 9 * * 1-5',
    timezone: 'Europe/Berlin',
    task: { agent: 'triage', input: { text: note } },
  });
  await client.channels.publish('orders.placed', { order: 'A-1043', note });
  await client.board.put('shop.notice', { note });
  await client.keys.create({ name: note, scopes: ['read', 'approve'], expiresIn: '30d' });
  await until(async () => (await client.approvals()).items.length === 2);
}
