import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { root } from '../scripts/prepare-checkout.mjs';

/** In a process of its own and on fresh servers, so that nothing carries over. */
export async function measure(system, workloads, checkout = root) {
  const child = fork(join(checkout, 'bench/measure.mjs'), [system, ...workloads]);
  const figures = {};
  child.on('message', (message) => Object.assign(figures, message));
  const [code] = await once(child, 'close');
  if (code !== 0) throw new Error(`Measuring ${system} failed.`);
  console.error(system.padEnd(8), JSON.stringify(figures));
  return { system, ...figures };
}
