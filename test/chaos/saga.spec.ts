import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { LANGUAGES } from './languages.js';
import { Cluster } from './trees/cluster.js';
import { Dice } from './trees/dice.js';

const SERVERS = ['postgres', 'redis'];
const FATES = ['succeeds', 'succeeds', 'fails', 'has a child that fails', 'is cancelled'];
const FAULTS = [
  'kill worker',
  'kill supervisor',
  'flush Redis',
  'kill worker',
  'restart Postgres',
  'kill worker',
];
const PAID = { payer: -100, fees: 3, tax: 7, payee: 90 };

/** What a bank that honours idempotency keys has booked, by transfer and account. */
function balancesOf(ledger) {
  const lines = readFileSync(ledger, 'utf8').trim().split('\n');
  const entries = new Map();
  const reversed = new Set();
  for (const { key, reverses, ...entry } of lines.map((line) => JSON.parse(line))) {
    // A reversal that comes first finds nothing to reverse, so an entry after it would stay.
    if (!reverses) entries.set(key, entries.get(key) ?? entry);
    else if (entries.has(reverses)) reversed.add(reverses);
  }
  const balances = {};
  for (const [key, { transfer, account, cents }] of entries) {
    if (reversed.has(key)) continue;
    balances[transfer] ??= {};
    balances[transfer][account] = (balances[transfer][account] ?? 0) + cents;
  }
  return { balances, repeats: lines.length - new Set(lines).size, reversals: reversed.size };
}

for (const { language, agents, needs, env } of LANGUAGES)
  describeWith([...SERVERS, ...needs], `a saga in ${language} under faults`, () => {
    let stack;
    afterEach(() => stack.stop());

    test('G13: every transfer is booked whole and once, or not at all', async () => {
      stack = await Stack.create(SERVERS, { ...env, GODMODE_LEASE: '3s' });
      const cluster = new Cluster(stack);
      await cluster.start({ folder: join(__dirname, 'saga', agents), agent: 'transfer' });
      const [{ client }] = cluster.balancers;
      const dice = new Dice(Number(process.env.CHAOS_FIRST_SEED ?? 1), 'saga');
      const ledger = join(stack.folder, 'ledger');
      const transfers = [];
      let isOver = false;

      async function customer() {
        while (!isOver) {
          const transfer = { fate: FATES[dice.between(0, FATES.length - 1)] };
          const input = { ledger, transfer: transfers.push(transfer) - 1, fate: transfer.fate };
          transfer.id = (await client.submit({ agent: 'transfer', input }, { retryFor: Infinity })).id;
          await sleep(dice.between(0, 400));
          if (transfer.fate === 'is cancelled') await until(() => client.cancel(transfer.id));
        }
      }
      const customers = Array.from({ length: 4 }, customer);
      for (const [index, kind] of FAULTS.entries()) {
        await sleep(dice.between(300, 1000));
        await cluster.suffer({ kind, target: index % 2, lastsMs: dice.between(0, 500) });
      }
      isOver = true;
      await Promise.all(customers);
      const live = () => client.list({ state: ['queued', 'running', 'waiting'], limit: 1 });
      await until(async () => (await live()).items.length === 0, 120_000);

      const tasks = await Promise.all(transfers.map(({ id }) => client.get(id)));
      const stateOf = { succeeds: 'succeeded', 'is cancelled': 'cancelled' };
      expect(tasks.map(({ state }) => state)).toEqual(transfers.map(({ fate }) => stateOf[fate] ?? 'failed'));
      expect(tasks.filter(({ undo }) => undo && undo.state !== 'succeeded')).toEqual([]);
      const { balances, repeats, reversals } = balancesOf(ledger);
      const paid = transfers.flatMap(({ fate }, index) => (fate === 'succeeds' ? [[index, PAID]] : []));
      expect(balances).toEqual(Object.fromEntries(paid));
      expect(cluster.lastWords).toEqual([]);

      // Faults that hit no attempt would prove nothing.
      const lost = await stack.postgres.query("SELECT FROM godmode.attempts WHERE outcome = 'lost'");
      process.stderr.write(
        `${transfers.length} transfers, ${reversals} reversals, ${repeats} repeats, ${lost.length} lost attempts\n`,
      );
      expect(Math.min(lost.length, reversals, paid.length)).toBeGreaterThan(0);
    }, 300_000);
  });
