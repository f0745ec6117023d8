// The tasks of the stored databases resume on these, so nothing here may change. Add new agents beside them.
import { setTimeout as sleep } from 'node:timers/promises';

/** A step's result says on which side of the dump it ran. */
const isRestored = () => process.env.RESTORED === 'yes';
const side = () => (isRestored() ? 'after' : 'before');

const WAITS = {
  none: () => null,
  signal: async (ctx) => (await ctx.waitFor('go')).value,
  approval: async (ctx) => (await ctx.approve('review', { summary: 'Go on?', data: { usd: 9 } })).data,
  children: (ctx) => ctx.call('child', { agent: 'waiter', input: { on: 'signal' } }),
  async work(ctx) {
    while (!isRestored()) await sleep(100);
    return ctx.task.attempt;
  },
  mending() {
    if (!isRestored()) throw new Error('Not mended yet');
    return 'mended';
  },
};

export default {
  name: 'waiter',
  async run({ on }, ctx) {
    const first = await ctx.step('first', side);
    const got = await WAITS[on](ctx);
    return { first, got, last: await ctx.step('last', side) };
  },
};
