// Usage: node bench/retention.mjs [--tasks N] [--rate N] [--seconds N]
// The latency of submits at a steady rate: before, while and after retention deletes old tasks. Build first.
import assert from 'node:assert/strict';
import { openSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { root } from '../scripts/prepare-checkout.mjs';
import { freePort, until } from '../test/support/process.mjs';
import { percentile, timed } from './figures.mjs';
import { poster } from './http.mjs';
import { Rig } from './rig.mjs';
import { inputFor } from './task.mjs';

const { values: options } = parseArgs({
  options: {
    tasks: { type: 'string', default: '1000000' },
    rate: { type: 'string', default: '200' },
    seconds: { type: 'string', default: '60' },
  },
});
const [tasks, rate, seconds] = [options.tasks, options.rate, options.seconds].map(Number);

const KEY = 'bench-admin-key-'.padEnd(40, 'k');
const OLD_MS = Date.now() - 60 * 86_400_000;

async function start(rig) {
  const [postgres, redis, port] = [await rig.postgres(), await rig.redis(), await freePort()];
  const env = {
    PATH: process.env.PATH,
    GODMODE_PORT: port,
    GODMODE_URL: `http://127.0.0.1:${port}`,
    GODMODE_DATABASE_URL: postgres.url,
    GODMODE_REDIS_URL: redis.url,
    GODMODE_ADMIN_KEY: KEY,
    GODMODE_SECRET: KEY.replace('admin', 'other'),
  };
  // The short period is only there to have it look every second.
  writeFileSync(join(rig.folder, 'godmode.yaml'), 'retention: { tasks: 30d, memories: 2s }');
  const godmode = (args, stdio) =>
    rig.start(process.execPath, [join(root, 'bin/godmode.js'), ...args], { env, stdio, cwd: rig.folder });
  godmode(['serve'], ['ignore', 'ignore', openSync(join(rig.folder, 'supervisor.log'), 'w')]);
  await until(() => fetch(`${env.GODMODE_URL}/readyz`));
  await godmode(['worker', join(root, 'bench/agents')]).printed('The worker is ready');
  return { postgres, post: poster(env.GODMODE_URL, { authorization: `Bearer ${KEY}` }) };
}

/** Copies a real task's rows under old ids. Retention finds a tree by its row in `trees`, so those come later. */
async function seed({ postgres, post }) {
  const headers = { prefer: 'wait=60', 'idempotency-key': 'model' };
  const { id, state } = await post('/v1/tasks', { agent: 'noop', input: inputFor(0) }, headers);
  assert.equal(state, 'succeeded');
  await postgres.query(`
    CREATE TABLE old AS SELECT (lpad(to_hex(${OLD_MS} + n), 12, '0') || '7' || left(md5(n::text), 19))::uuid AS id
    FROM generate_series(1, ${tasks}) n`);
  const copy = (table, key, changes) =>
    postgres.query(`
      INSERT INTO godmode.${table} SELECT copy.* FROM old, godmode.${table} model,
        jsonb_populate_record(model, jsonb_build_object(${changes})) copy WHERE model.${key} = '${id}'`);
  await copy('tasks', 'id', "'id', old.id, 'root_id', old.id, 'finished_at', now() - interval '60 days'");
  await copy('payloads', 'task_id', "'task_id', old.id");
  await copy('attempts', 'task_id', "'task_id', old.id");
  await copy('events', 'root_id', "'root_id', old.id, 'task_id', old.id");
  await copy('idempotency_keys', 'task_id', "'task_id', old.id, 'key', old.id");
  await postgres.query('VACUUM ANALYZE');
  await postgres.query('CHECKPOINT');
}

/** Each is sent when it is due, however the earlier ones fare, so that a stall counts for all that it holds up. */
async function latenciesUntil({ post }, end) {
  let isOver = false;
  const ending = end.finally(() => (isOver = true));
  const [began, times] = [performance.now(), []];
  while (!isOver) {
    times.push(timed(() => post('/v1/tasks', { agent: 'noop', input: inputFor(times.length) })));
    await sleep(Math.max(0, began + (times.length * 1000) / rate - performance.now()));
  }
  await ending;
  const all = await Promise.all(times);
  const [p50, p99] = [50, 99].map((rank) => Number(percentile(all, rank).toPrecision(3)));
  return { seconds: Math.round((performance.now() - began) / 1000), submits: all.length, p50, p99 };
}

/** They go in the order of their ids. */
async function allDeleted({ postgres }) {
  const last = `${(OLD_MS + tasks).toString(16).padStart(12, '0')}7`;
  const isLeft = `SELECT FROM godmode.payloads WHERE task_id = ('${last}' || left(md5('${tasks}'), 19))::uuid`;
  while ((await postgres.query(isLeft)).length > 0) await sleep(2000);
}

const rig = new Rig();
process.once('SIGINT', () => rig.stop().finally(() => process.exit(1)));
try {
  const system = await start(rig);
  await seed(system);
  await latenciesUntil(system, sleep(seconds * 500));
  const before = await latenciesUntil(system, sleep(seconds * 1000));
  await system.postgres.query('INSERT INTO godmode.trees SELECT id, 3 FROM old');
  const deleting = await latenciesUntil(system, allDeleted(system));
  const after = await latenciesUntil(system, sleep(seconds * 1000));
  assert.deepEqual(await system.postgres.query('SELECT FROM godmode.tasks JOIN old USING (id) LIMIT 1'), []);

  console.table({ before, deleting, after });
  const ratio = deleting.p99 / before.p99;
  console.log(`${tasks} tasks were deleted, ${Math.round(tasks / deleting.seconds)} a second.`);
  console.log(
    `${ratio < 2 ? 'met   ' : 'MISSED'} ${ratio.toFixed(2)}×  p99 of submits while deleting: under twice`,
  );
} finally {
  await rig.stop();
}
process.exit();
