// The one task that every system runs.
export const SLOTS = 100;
/** Every workload's count of tasks is a multiple of this. */
export const ANNOUNCE_EVERY = 100;

const INPUT_BYTES = 200;

export function inputFor(number, steps = 0) {
  const padding = INPUT_BYTES - JSON.stringify({ number, steps, text: '' }).length;
  return { number, steps, text: 'x'.repeat(padding) };
}

let handled = 0;

/** It announces its count, so that the driver need not poll the store while it measures. */
export function handle({ number }) {
  if (++handled % ANNOUNCE_EVERY === 0) process.stdout.write(`handled ${handled}.\n`);
  return { number };
}

/** `record(name, work)` is the system's way to run a step and store its result. */
export async function handleInSteps(input, record) {
  for (let step = 0; step < input.steps; step++) await record(`step ${step}`, async () => ({ step }));
  return handle(input);
}
