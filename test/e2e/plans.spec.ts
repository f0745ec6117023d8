import pg from 'pg';
import { until } from '../support/process.mjs';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';

const TASKS = 2000;
const LARGE_TABLES = ['tasks', 'trees', 'payloads', 'attempts', 'events', 'idempotency_keys'];

describeWith(['postgres', 'redis'], 'query plans', () => {
  let stack;
  afterEach(() => stack.stop());

  test('statements that were prepared on empty tables read no more rows as the tables grow', async () => {
    stack = await Stack.create(['postgres', 'redis']);
    const api = await stack.supervisor();
    const worker = await stack.worker(api);
    await stack.postgres.query('ANALYZE');
    const request = { agent: 'puppet', input: { lines: 1 } };
    await api.eventsOf(await api.finish(request));

    // A backlog that stays, so that a walk along the index of queued tasks shows too.
    await api.client.submitBatch(Array(TASKS / 2).fill({ ...request, delay: '1h' }));
    const tasks = await api.client.submitBatch(Array(TASKS / 2).fill(request));
    for (const task of tasks.slice(-100)) await api.eventsOf(task);
    // The other statements are planned anew, without waiting for autovacuum.
    const analysed = "SELECT FROM pg_stat_user_tables WHERE relname = 'trees' AND analyze_count > 1";
    await until(async () => (await stack.postgres.query(analysed)).length === 1);
    // A connection reports its counts when it closes.
    await worker.stop();
    await api.process.stop();

    const rows = await stack.postgres.query(
      `SELECT relname, (seq_tup_read + idx_tup_fetch)::int AS read FROM pg_stat_user_tables WHERE relname = ANY ($1)`,
      [LARGE_TABLES],
    );
    expect(rows.find(({ relname }) => relname === 'tasks').read).toBeGreaterThan(TASKS);
    expect(rows.filter(({ read }) => read > 10 * TASKS)).toEqual([]);
  });

  test('a table is not analysed until the rows that fill it are committed', async () => {
    stack = await Stack.create(['postgres']);
    await stack.supervisor();
    const query = (text) => stack.postgres.query(text);
    const fill = (table) => `INSERT INTO godmode.${table} SELECT generate_series(1, 5000)`;
    const statistics = async (table) =>
      (await query(`SELECT relpages, reltuples FROM pg_class WHERE oid = 'godmode.${table}'::regclass`))[0];
    const analysed = (table) => until(async () => (await statistics(table)).reltuples === 5000);
    for (const table of ['slow', 'first', 'second']) {
      await query(
        `CREATE TABLE godmode.${table} (n int) WITH (autovacuum_enabled = off); ANALYZE godmode.${table}`,
      );
    }

    const writer = new pg.Client(stack.postgres.url);
    await writer.connect();
    await writer.query(`BEGIN; ${fill('slow')}`);
    // Once the second is analysed, a whole pass has seen the uncommitted rows' pages.
    for (const table of ['first', 'second']) {
      await query(fill(table));
      await analysed(table);
    }
    const whileUncommitted = await statistics('slow');
    await writer.query('COMMIT');
    await writer.end();

    expect(whileUncommitted).toEqual({ relpages: 0, reltuples: 0 });
    await analysed('slow');
  });
});
