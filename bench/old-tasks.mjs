// Finished tasks, copied from a real one's rows: running a million would take a quarter of an hour.
import assert from 'node:assert/strict';

const OLD_MS = Date.now() - 60 * 86_400_000;

/** Their ids are in the table `old`. Retention finds a tree by its row in `trees`, which `revealOldTasks` adds. */
export async function writeOldTasks({ postgres, post }, count) {
  const headers = { prefer: 'wait=60', 'idempotency-key': 'model' };
  const { id, state } = await post('/v1/tasks', { agent: 'leaf', input: 'x'.repeat(200) }, headers);
  assert.equal(state, 'succeeded');
  await postgres.query(`
    CREATE TABLE old AS SELECT (lpad(to_hex(${OLD_MS} + n), 12, '0') || '7' || left(md5(n::text), 19))::uuid AS id
    FROM generate_series(1, ${count}) n`);

  async function copy(table, key, changes) {
    const columns = await postgres.query(
      `SELECT column_name AS name FROM information_schema.columns
       WHERE table_schema = 'godmode' AND table_name = $1 ORDER BY ordinal_position`,
      [table],
    );
    const values = columns.map(({ name }) => ({ [key]: 'old.id', ...changes })[name] ?? `model.${name}`);
    // A copied event has no webhook to deliver.
    await postgres.query(`
      SET session_replication_role = replica;
      INSERT INTO godmode.${table} SELECT ${values} FROM old, godmode.${table} model WHERE model.${key} = '${id}'`);
  }
  await Promise.all([
    copy('tasks', 'id', { root_id: 'old.id', finished_at: "now() - interval '60 days'" }),
    copy('payloads', 'task_id'),
    copy('attempts', 'task_id'),
    copy('events', 'root_id', { task_id: 'old.id' }),
    copy('idempotency_keys', 'task_id', { key: 'old.id' }),
  ]);
}

export const revealOldTasks = ({ postgres }) =>
  postgres.query('INSERT INTO godmode.trees SELECT id, 3 FROM old');

/** As a database is that has long been running. */
export async function settle({ postgres }) {
  await postgres.query('VACUUM ANALYZE');
  await postgres.query('CHECKPOINT');
}
