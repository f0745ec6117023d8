// A long history, written straight into Postgres: running a million tasks would take a quarter of an hour.
import { join } from 'node:path';
import { root } from '../../scripts/prepare-checkout.mjs';

const DAYS = 30;
/** Only the newest errors are ever decrypted here, and encrypting all would take long. */
const SEALED_ERRORS = 3000;

// Made to be hard for an index. The older half is one agent's and has one label, and nothing in it has failed.
// The rare values are the oldest of all. One tree and one backlog hold a twentieth of the tasks each.
const TASKS = `
  WITH numbered AS (
    SELECT n, n::float8 / $1 AS age, now() - interval '${DAYS} days' * (1 - n::float8 / $1) AS at
    FROM generate_series(1, $1::int) n),
  shaped AS (
    SELECT *, (lpad(to_hex((extract(epoch FROM at) * 1000)::bigint), 12, '0') || '70008000' || lpad(to_hex(n), 12, '0'))::uuid AS id,
      CASE WHEN n <= 3 THEN 'rare' WHEN age < 0.5 THEN 'bulk' ELSE 'agent-' || n % 40 END AS agent,
      CASE WHEN n = 4 THEN 'waiting' WHEN n = 5 THEN 'cancelled' WHEN age < 0.5 THEN 'succeeded'
           WHEN age < 0.55 THEN 'queued' WHEN n % 13 = 0 THEN 'failed' ELSE 'succeeded' END AS state,
      CASE WHEN n <= 3 THEN '{"rare": "yes"}' WHEN age < 0.5 THEN '{"era": "old"}'
           ELSE jsonb_build_object('team', 'team-' || n % 3, 'customer', 'c' || n % 50000) END AS labels,
      age > 0.6 AND age < 0.65 AS is_child
    FROM numbered),
  parent AS (SELECT id FROM shaped WHERE age >= 0.58 ORDER BY n LIMIT 1)
  INSERT INTO godmode.tasks (id, root_id, parent_id, ancestors, step, step_index, tenant, agent, mode, handler, cluster, labels,
    traceparent, state, priority, attempt, max_attempts, backoff_ms, timeout_ms, budget, created_at, run_at, started_at, finished_at)
  SELECT shaped.id, coalesce(parent.id, shaped.id), parent.id, array_remove(ARRAY[parent.id], NULL), 'all', n, 'default', agent,
    'persistent', 'run', '', labels, '00-' || md5(n::text) || '-0123456789abcdef-01', state::godmode.task_state, 0, 1, 3, 1000, 600000,
    NULL, at, now() + interval '1 day', at, CASE WHEN state NOT IN ('queued', 'waiting') THEN at + interval '2 s' END
  FROM shaped LEFT JOIN parent ON is_child`;

const ACTIVITY = `
  INSERT INTO godmode.activity (tenant, at, succeeded, failed, starts, wait_ms, longest_wait_ms, backlog, tokens, nano_usd)
  SELECT 'default', date_trunc('minute', now()) - n * interval '1 minute', 22, 1, 23, 900, 200, n % 50, 9000, 1e7
  FROM generate_series(1, ${DAYS} * 24 * 60) n ON CONFLICT DO NOTHING`;

const NEWEST_FAILED = `SELECT id FROM godmode.tasks WHERE state = 'failed' ORDER BY id DESC LIMIT ${SEALED_ERRORS}`;
const ERRORS = `INSERT INTO godmode.payloads SELECT id, 'result', data FROM unnest($1::uuid[], $2::bytea[]) given (id, data)`;

/** Gives the id of the large tree's root. */
export async function writeHistory(postgres, secret, count) {
  await postgres.query(TASKS, [count]);
  await postgres.query(ACTIVITY);

  const { Codec } = await import(join(root, 'dist/apps/supervisor/src/platform/storage/codec.js'));
  const codec = new Codec(secret);
  const ids = (await postgres.query(NEWEST_FAILED)).map(({ id }) => id);
  const errors = ids.map((id) => {
    const error = { code: 'agent_error', message: `Order ${id} is unknown`, stack: 'at run\n'.repeat(100) };
    return codec.encrypt(JSON.stringify(error), `${id} result`);
  });
  await postgres.query(ERRORS, [ids, errors]);

  await postgres.query('VACUUM ANALYZE');
  const [{ id }] = await postgres.query(
    'SELECT parent_id AS id FROM godmode.tasks WHERE parent_id IS NOT NULL LIMIT 1',
  );
  return id;
}
