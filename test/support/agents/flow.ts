// Agents that run the JavaScript they are sent. `mark` leaves a line in the input's ledger, and `at` waits at a gate.
import { appendFileSync, existsSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const AsyncFunction = (async () => {}).constructor;

function run(input, ctx) {
  const tools = {
    ctx,
    input,
    sleep,
    exists: existsSync,
    mark: (line) => appendFileSync(input.ledger, `${line}\n`),
    async at(gate) {
      ctx.log('waiting');
      while (!existsSync(gate)) await sleep(10, undefined, { signal: ctx.signal });
    },
    /** A request for a child that runs `code`, with this task's input. */
    child: (code, rest) => ({
      agent: ctx.task.agent,
      input: { ...input, code },
      retry: { attempts: 1 },
      ...rest,
    }),
  };
  return new AsyncFunction(...Object.keys(tools), input.code)(...Object.values(tools));
}

export default [
  { name: 'flow', concurrency: 20, run },
  { name: 'one-slot', concurrency: 1, run },
  { name: 'boxed-flow', mode: 'dynamic', run },
];
