// The agents of the chaos run. Each writes what it does to a ledger, which no fault can roll back.
import { randomUUID } from 'node:crypto';
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

function toolsFor({ ledger, key, workMs }, ctx) {
  const { id: taskId, attempt } = ctx.task;
  const note = (entry) => appendFileSync(ledger, `${JSON.stringify({ taskId, attempt, key, ...entry })}\n`);
  note({ type: 'began' });

  return {
    /** A step with a side effect. Its result is new each time, so the ledger shows which run was kept. */
    async effect(step) {
      const token = await ctx.step(step, async () => {
        const token = randomUUID();
        note({ type: 'ran', step, token });
        // It ignores the abort, so that a superseded attempt goes on to try its writes.
        await sleep(workMs);
        ctx.log(step, { attempt });
        return token;
      });
      note({ type: 'saw', step, token });
    },
    child: (name, input, rest) => ({
      agent: 'leaf',
      input: { ledger, key: `${key}/${name}`, workMs, ...input },
      retry: { attempts: 2, backoff: 50 },
      ...rest,
    }),
  };
}

async function leaf(input, ctx) {
  const { effect } = toolsFor(input, ctx);
  await effect('first');
  if (input.stumbles && ctx.task.attempt === 1) throw new Error('The first attempt fails.');
  await effect('last');
  return input.number * 2;
}

async function trunk(input, ctx) {
  const { effect, child } = toolsFor(input, ctx);
  await effect('first');
  const leaves = await ctx.map(
    'leaves',
    input.numbers.map((number, index) => child(index, { number, stumbles: number % 4 === 0 })),
    { concurrency: 2 },
  );
  await Promise.all([ctx.sleep('nap', input.napMs), effect('beside')]);
  const { value: number } = await ctx.waitFor('go');
  const called = await ctx.call('called', child('called', { number }, { limit: input.limit }));
  await effect('last');
  return { leaves: leaves.map(({ output }) => output), called };
}

export default [
  { name: 'trunk', concurrency: 10, run: trunk },
  { name: 'leaf', concurrency: 10, run: leaf },
];
