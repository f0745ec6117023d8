// Half an hour of steady work with retention on. Whatever still grows in its last third is a leak.
import { setTimeout as sleep } from 'node:timers/promises';
import { start } from '../systems/godmode.mjs';

const MINUTES = 30;
const CONFIG = 'retention: { tasks: 1min, messages: 1min, memories: 1min }';
const ROUND_MS = 200;

/** 19 tasks: plain ones, one with steps, a small tree, one that is cancelled, and a subscriber task. And a memory. */
async function oneRound({ client, publish }, number) {
  const plain = { agent: 'noop', input: { number, text: 'soak' }, labels: { round: String(number) } };
  const tasks = await client.submitBatch([
    { agent: 'sleeper' },
    { agent: 'fan-out', input: { count: 5 } },
    { ...plain, input: { ...plain.input, steps: 5 }, thread: `thread ${number}` },
    ...Array.from({ length: 10 }, (_, n) => ({ ...plain, idempotencyKey: `${number}.${n}` })),
  ]);
  await publish(`bench.${number % 100}`, { number });
  await client.memories.remember('noop', { content: `Round ${number} of the soak` });
  for await (const { type } of client.events(tasks[1].id))
    if (type === 'failed') throw new Error('A tree failed.');
  for await (const { type } of client.events(tasks[0].id)) if (type === 'waiting') break;
  await client.cancel(tasks[0].id);
}

async function sample({ postgres, redis, residentBytes, workerBytes }) {
  const [{ bytes }] = await postgres.query(
    "SELECT sum(pg_total_relation_size(relid))::float8 AS bytes FROM pg_stat_user_tables WHERE schemaname = 'godmode'",
  );
  return {
    supervisorMegabytes: Math.round(residentBytes() / 1e6),
    workerMegabytes: Math.round(workerBytes() / 1e6),
    tableMegabytes: Math.round(bytes / 1e6),
    redisKeys: await redis.command('DBSIZE'),
  };
}

export async function soak(rig) {
  const system = await start(rig, { config: CONFIG });
  const [began, samples] = [performance.now(), []];
  for (let round = 1; samples.length < MINUTES; round++) {
    await oneRound(system, round);
    await sleep(Math.max(0, began + round * ROUND_MS - performance.now()));
    if ((round * ROUND_MS) % 60_000 !== 0) continue;
    samples.push(await sample(system));
    console.log(`Minute ${samples.length}: ${JSON.stringify(samples.at(-1))}`);
  }

  const third = MINUTES / 3;
  const most = (figure, from) => Math.max(...samples.slice(from, from + third).map((each) => each[figure]));
  return Object.keys(samples[0]).map((figure) => ({
    target: `${figure}: within a tenth, in the last third, of the third before`,
    ratio: most(figure, 2 * third) / most(figure, third),
    atMost: 1.1,
  }));
}
