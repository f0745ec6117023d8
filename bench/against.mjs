// Usage: against.mjs OTHER_CHECKOUT [--rounds N] [--workloads LIST]. Says what a change costs or gains: it measures this
// checkout and another built one in turn, and gives the median of the rounds' ratios.
import { resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { root } from '../scripts/prepare-checkout.mjs';
import { percentile } from './figures.mjs';
import { measure } from './measurement.mjs';

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { rounds: { type: 'string', default: '5' }, workloads: { type: 'string', default: 'single' } },
});
if (positionals.length !== 1) throw new Error('Name the other checkout.');
const checkouts = { here: root, other: resolve(positionals[0]) };

const rounds = [];
while (rounds.length < Number(options.rounds)) {
  const round = {};
  // Whichever goes first may find the machine in a better state.
  for (const side of rounds.length % 2 === 0 ? ['here', 'other'] : ['other', 'here']) {
    round[side] = await measure('godmode', options.workloads.split(','), checkouts[side]);
  }
  rounds.push(round);
}

for (const figure of Object.keys(rounds[0].here).filter((name) => name !== 'system')) {
  const ratios = rounds.map(({ here, other }) => here[figure] / other[figure]);
  const [least, median, most] = [1, 50, 100].map((rank) => percentile(ratios, rank).toFixed(2));
  console.log(`${figure}: ${median}× the other's (from ${least} to ${most})`);
}
