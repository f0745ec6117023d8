// Runs every system in turn, round after round, and compares the medians. docs/benchmarks.md has the method.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { install, prepareCheckout } from '../scripts/prepare-checkout.mjs';
import { programs } from '../test/support/programs.mjs';
import { measure } from './measurement.mjs';
import { report } from './report.mjs';

/** These are about God Mode alone, and take too long for every round. */
const RUN_ONCE = [
  'start',
  'idle',
  'memory',
  'map',
  'cancel',
  'fairness',
  'sleeping',
  'channels',
  'mcp',
  'webhooks',
];

const { values: options } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    systems: { type: 'string', default: 'godmode,dbos,restate,bullmq' },
    workloads: { type: 'string', default: `latency,single,batch,steps,dynamic,${RUN_ONCE}` },
  },
});

if (!programs.postgres || !programs.redis)
  throw new Error('The benchmark needs Postgres and Redis installed.');
prepareCheckout();
install('bench');

const systems = options.systems.split(',');
const workloads = options.workloads.split(',');
const everyRound = workloads.filter((name) => !RUN_ONCE.includes(name));
const runs = [];
for (let round = 0; everyRound.length > 0 && round < Number(options.rounds); round++) {
  for (const system of systems) runs.push(await measure(system, everyRound));
}
for (const workload of workloads.filter((name) => RUN_ONCE.includes(name) && systems.includes('godmode'))) {
  runs.push(await measure('godmode', [workload]));
}

console.log(`\nNode ${process.versions.node}, ${availableParallelism()} cores (${cpus()[0].model})`);
report(runs);
