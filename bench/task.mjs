// The one task that every system runs.
export const SLOTS = 100;
/** Every workload's count of tasks is a multiple of this. */
export const ANNOUNCE_EVERY = 100;

const INPUT_BYTES = 200;

export function inputFor(number) {
  const padding = INPUT_BYTES - JSON.stringify({ number, text: '' }).length;
  return { number, text: 'x'.repeat(padding) };
}

let handled = 0;

/** It announces its count, so that the driver need not poll the store while it measures. */
export function handle({ number }) {
  if (++handled % ANNOUNCE_EVERY === 0) process.stdout.write(`handled ${handled}.\n`);
  return { number };
}
