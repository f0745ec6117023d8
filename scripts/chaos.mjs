// The long chaos run: npm run chaos -- [--seeds 5] [--first-seed N] [--seconds 60]
import { randomInt } from 'node:crypto';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { parseArgs } from 'node:util';

const { values } = parseArgs({
  options: {
    seeds: { type: 'string', default: '5' },
    'first-seed': { type: 'string', default: String(randomInt(1, 1_000_000)) },
    seconds: { type: 'string', default: '60' },
  },
});
for (const [name, value] of Object.entries(values)) {
  if (/^[1-9]\d*$/.test(value)) continue;
  console.error(`--${name} must be a whole number above 0, not "${value}".`);
  process.exit(2);
}

const env = {
  ...process.env,
  // Without Postgres or Redis the run must fail, not be skipped.
  CI: 'true',
  CHAOS_SEEDS: values.seeds,
  CHAOS_FIRST_SEED: values['first-seed'],
  CHAOS_SECONDS: values.seconds,
};
const args = [
  join(import.meta.dirname, 'test.mjs'),
  'test/chaos/trees.spec.ts',
  '--testPathIgnorePatterns',
  '/node_modules/',
];
const { status } = spawnSync(process.execPath, args, { env, stdio: 'inherit' });
process.exit(status ?? 1);
