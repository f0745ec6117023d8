// Runs every system in turn, round after round, and compares the medians. docs/benchmarks.md has the method.
import { availableParallelism, cpus } from 'node:os';
import { parseArgs } from 'node:util';
import { install, prepareCheckout } from '../scripts/prepare-checkout.mjs';
import { programs } from '../test/support/programs.mjs';
import { measure } from './measurement.mjs';
import { installPython, PYTHON_OPTIONS } from './python.mjs';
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

const OPTIONS = {
  systems: 'godmode,dbos,restate,bullmq',
  workloads: `latency,single,batch,steps,dynamic,${RUN_ONCE}`,
};

const { values: given } = parseArgs({
  options: {
    rounds: { type: 'string', default: '3' },
    python: { type: 'boolean' },
    systems: { type: 'string' },
    workloads: { type: 'string' },
  },
});
const options = { ...(given.python ? PYTHON_OPTIONS : OPTIONS), ...given };

if (!programs.postgres || !programs.redis)
  throw new Error('The benchmark needs Postgres and Redis installed.');
prepareCheckout();
install('bench');
if (options.systems.includes('-python')) installPython();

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
