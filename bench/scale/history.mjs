// Throughput beside a long history and a large backlog, against an empty system's.
import { setTimeout as sleep } from 'node:timers/promises';
import { percentile, timed } from '../figures.mjs';
import { revealOldTasks, settle, writeOldTasks } from '../old-tasks.mjs';
import { start } from '../systems/godmode.mjs';
import { Driver } from '../workloads.mjs';

const FINISHED = 1_000_000;
const QUEUED = 100_000;
const ROUNDS = 5;
const REST_MS = 10_000;
/** A connection that has gone idle reports its counts this much later. */
const STATISTICS_LAG_MS = 11_000;

async function fill(system) {
  const { client } = system;
  await writeOldTasks(system, FINISHED);
  await revealOldTasks(system);
  await client.pause('leaf');
  for (let queued = 0; queued < QUEUED; queued += 1000)
    await client.submitBatch(Array(1000).fill({ agent: 'leaf' }));
  await settle(system);
}

async function scansOfLargeTables({ postgres }) {
  await sleep(STATISTICS_LAG_MS);
  const [{ scans }] = await postgres.query(
    "SELECT sum(seq_scan)::int AS scans FROM pg_stat_user_tables WHERE schemaname = 'godmode' AND n_live_tup > $1",
    [QUEUED],
  );
  return scans;
}

/** The share of a core that it takes with nothing to run. The other system's rounds bear that too. */
async function restingLoad({ usage }) {
  const before = await usage();
  await sleep(REST_MS);
  const used = [...(await usage()).cpuMsByPid].map(([pid, ms]) => ms - (before.cpuMsByPid.get(pid) ?? 0));
  return used.reduce((sum, ms) => sum + ms, 0) / REST_MS;
}

/** Tasks a second, out of a queue that is 100,000 deep. */
async function drain({ client, count }) {
  const ms = await timed(async () => {
    await client.resume('leaf');
    while ((await count('leaf', 'queued')) > 0) await sleep(1000);
  });
  return Math.round((QUEUED / ms) * 1000);
}

export async function history(rig) {
  const [empty, full] = [new Driver(await start(rig)), new Driver(await start(rig))];
  await fill(full.system);
  for (const driver of [empty, full]) await driver.warmUp();

  const scansBefore = await scansOfLargeTables(full.system);
  const rounds = [];
  while (rounds.length < ROUNDS) {
    const round = {};
    for (const [name, driver] of Object.entries(
      rounds.length % 2 === 0 ? { empty, full } : { full, empty },
    )) {
      round[name] = Math.round((await driver.single(driver.system.tasks)).perSecond);
    }
    rounds.push(round);
  }
  await full.single(1000, 10);
  await full.latencies(100);
  const [emptyLoad, fullLoad] = await Promise.all([empty, full].map(({ system }) => restingLoad(system)));
  const drainedPerSecond = await drain(full.system);
  const scans = (await scansOfLargeTables(full.system)) - scansBefore;

  console.table(rounds);
  console.log({ restingCores: { empty: emptyLoad, full: fullLoad }, drainedPerSecond });
  const ratios = rounds.map((round) => round.full / round.empty);
  return [
    {
      target: "tasks a second: at least 80% of an empty system's",
      ratio: percentile(ratios, 50),
      atLeast: 0.8,
    },
    { target: 'scans of a large table meanwhile: none', ratio: scans, atMost: 0 },
  ];
}
