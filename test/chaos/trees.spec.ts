// One short run by default. `npm run chaos` sets the variables for more and longer ones.
import { mkdtempSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Stack } from '../support/stack.js';
import { describeWith } from '../support/suites.js';
import { LANGUAGES } from './languages.js';
import { check } from './trees/checker.js';
import { Cluster } from './trees/cluster.js';
import { countsOf } from './trees/history.js';
import { PATIENCE_MS, runChaos } from './trees/run.js';
import { LEASE_MS, planFaults } from './trees/schedule.js';

const SERVERS = ['postgres', 'redis'];
const FIRST_SEED = Number(process.env.CHAOS_FIRST_SEED ?? 1);
const SEEDS = Array.from({ length: Number(process.env.CHAOS_SEEDS ?? 1) }, (_, index) => FIRST_SEED + index);
const DURATION_MS = Number(process.env.CHAOS_SECONDS ?? 0) * 1000;
const TIMEOUT_MS = 3 * DURATION_MS + 3 * PATIENCE_MS;

const say = (line) => process.stderr.write(`${line}\n`);

/** The seed fixes the faults but not the timing, so a failure may not come again. */
function keepEvidence(evidence) {
  const path = join(mkdtempSync(join(tmpdir(), 'godmode-chaos-')), 'history.json');
  writeFileSync(path, JSON.stringify(evidence));
  say(`The history is in ${path}`);
}

for (const { language, agents, needs, env } of LANGUAGES)
  describeWith([...SERVERS, ...needs], `trees of tasks in ${language} under faults`, () => {
    let stack;
    afterEach(() => stack.stop());

    test.each(SEEDS)(
      'G1, G2 and G8 hold with seed %d',
      async (seed) => {
        const lanes = planFaults(seed, DURATION_MS);
        say(`Chaos seed ${seed}: ${lanes.flat().length} faults`);
        stack = await Stack.create(SERVERS, { ...env, GODMODE_LEASE: `${LEASE_MS}ms` });
        const cluster = new Cluster(stack);
        await cluster.start({ folder: join(__dirname, 'trees', agents), agent: 'trunk' });

        const ledger = join(stack.folder, 'ledger');
        const { errors, history } = await runChaos(cluster, { seed, lanes, ledger });
        const counts = countsOf(history);
        const problems = [...errors.map(({ stack }) => stack), ...cluster.lastWords, ...check(history)];
        say(`Chaos seed ${seed}: ${problems.length} problems in ${JSON.stringify(counts)}`);
        if (problems.length > 0) keepEvidence({ lanes, problems, history, logs: cluster.logs });
        expect(problems).toEqual([]);
        // Faults that hit no attempt would prove nothing.
        expect(counts.lostAttempts).toBeGreaterThan(0);
      },
      TIMEOUT_MS,
    );
  });
