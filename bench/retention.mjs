// Usage: node bench/retention.mjs [--tasks N] [--rate N] [--seconds N]
// The latency of submits at a steady rate: before, while and after retention deletes old tasks. Build first.
import assert from 'node:assert/strict';
import { setTimeout as sleep } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { percentile, printVerdicts, timed } from './figures.mjs';
import { revealOldTasks, settle, writeOldTasks } from './old-tasks.mjs';
import { Rig } from './rig.mjs';
import { start } from './systems/godmode.mjs';
import { inputFor } from './task.mjs';

const { values: options } = parseArgs({
  options: {
    tasks: { type: 'string', default: '1000000' },
    rate: { type: 'string', default: '200' },
    seconds: { type: 'string', default: '60' },
  },
});
const [tasks, rate, seconds] = [options.tasks, options.rate, options.seconds].map(Number);

// The short period is only there to have it look every second.
const CONFIG = 'retention: { tasks: 30d, memories: 2s }';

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
  const [{ id }] = await postgres.query('SELECT id FROM old ORDER BY id DESC LIMIT 1');
  const isLeft = `SELECT FROM godmode.payloads WHERE task_id = '${id}'`;
  while ((await postgres.query(isLeft)).length > 0) await sleep(2000);
}

const rig = new Rig();
process.once('SIGINT', () => rig.stop().finally(() => process.exit(1)));
try {
  const system = await start(rig, { config: CONFIG });
  await writeOldTasks(system, tasks);
  await settle(system);
  await latenciesUntil(system, sleep(seconds * 500));
  const before = await latenciesUntil(system, sleep(seconds * 1000));
  await revealOldTasks(system);
  const deleting = await latenciesUntil(system, allDeleted(system));
  const after = await latenciesUntil(system, sleep(seconds * 1000));
  assert.deepEqual(await system.postgres.query('SELECT FROM godmode.tasks JOIN old USING (id) LIMIT 1'), []);

  console.table({ before, deleting, after });
  const ratio = deleting.p99 / before.p99;
  console.log(`${tasks} tasks were deleted, ${Math.round(tasks / deleting.seconds)} a second.`);
  printVerdicts([{ target: 'p99 of submits while deleting: under twice', ratio, atMost: 2 }]);
} finally {
  await rig.stop();
}
process.exit();
