// The tasks of ../dump.sql resume on these, so nothing here may change unless that is recorded again.
import { setTimeout as sleep } from 'node:timers/promises';

/** `first` and `changed` are the two deploys before the dump. */
const phase = () => process.env.PHASE;

/** Says when it ran, and under which key. */
const stamp = ({ idempotencyKey }) => `${phase()} ${idempotencyKey}`;
const slowly = (ms) => (context) => sleep(ms).then(() => stamp(context));
const go = async (ctx) => (await ctx.waitFor('go')).value;
const child = (shape) => ({ agent: 'parker', input: { shape } });

const failsInAttempt1 = (ctx) => (context) => {
  if (ctx.task.attempt === 1) throw new Error('Not yet');
  return stamp(context);
};

const SHAPES = {
  quick: () => 'quick',
  broken: () => Promise.reject(Object.assign(new Error('Broken'), { retryable: false })),
  waiting: async (ctx) => [await ctx.step('inner', () => ctx.step('a b', stamp)), await go(ctx)],
  async values(ctx) {
    const date = await ctx.step('date', () => ({ at: new Date(0), set: new Set([1]), nan: NaN }));
    const declined = Object.assign(new Error('Declined'), { code: 'E_CARD', status: 402 });
    const caught = await ctx
      .step('charge', () => Promise.reject(declined))
      .catch(({ message, code, status }) => [message, code, status]);
    await ctx.artifacts.put('note', 'hello');
    const won = await ctx.claim('mine', ctx.task.id);
    await go(ctx);
    return [date, typeof date.at, caught, won, await ctx.step('outer', () => ctx.step('a b', stamp))];
  },
  async tools(ctx) {
    const tools = {
      look: { description: 'Looks', run: (_input, context) => stamp(context) },
      fail: { description: 'Fails', run: () => Promise.reject(new Error('No')) },
      pay: { description: 'Pays', approve: true, run: (_input, context) => stamp(context) },
      echo: { agent: 'echo' },
    };
    return (await ctx.llm('talk', { prompt: 'Go', tools })).text;
  },
  budget: async (ctx) => (await ctx.llm('talk', { prompt: 'Hi', maxTokens: 100 })).text,
  async races(ctx) {
    const first = await Promise.race([ctx.step('fast', stamp), ctx.sleep('long', '100d')]);
    const second = await Promise.race([ctx.step('slow', slowly(1500)), ctx.step('quick', stamp)]);
    const third = await Promise.race([ctx.waitFor('never'), ctx.sleep('short', 1).then(() => 'slept')]);
    return [first, second, third, await go(ctx)];
  },
  async pool(ctx) {
    const items = [300, 10, 10, 10];
    const done = [];
    const work = async () => {
      while (items.length > 0) done.push(await ctx.step(`item ${items.length}`, slowly(items.shift())));
    };
    await Promise.all([work(), work()]);
    return [done, await go(ctx)];
  },
  child: (ctx) => ctx.call('child', child('waiting')),
  async map(ctx) {
    const results = await ctx.map('all', ['quick', 'broken', 'waiting'].map(child));
    return results.map(({ output, error }) => output ?? error.message);
  },
  async forked(ctx, { skips }) {
    const steps = [];
    for (const name of ['a', 'b', 'c']) if (name !== skips) steps.push(await ctx.step(name, stamp));
    return [steps, await go(ctx)];
  },
  async removed(ctx) {
    if (phase() === 'first') await ctx.step('old', stamp);
    await ctx.waitFor('deployed');
    return go(ctx);
  },
  async renamed(ctx) {
    const paid = await ctx.step(phase() === 'first' ? 'old' : 'new', stamp);
    await Promise.race([ctx.waitFor('deployed'), ...(phase() === 'first' ? [ctx.sleep('nap', '100d')] : [])]);
    return [paid, await go(ctx)];
  },
  retried: async (ctx) => [await ctx.step('pay', failsInAttempt1(ctx)), await go(ctx)],
  async reversed(ctx) {
    try {
      await ctx.step('close', failsInAttempt1(ctx));
    } catch (error) {
      await ctx.step('reverse', stamp);
      throw error;
    }
    return go(ctx);
  },
  async cleanedUp(ctx) {
    const pay = ctx.step('pay', failsInAttempt1(ctx));
    return [await pay.finally(() => ctx.step('unlock', stamp)), await go(ctx)];
  },
};

async function run(input, ctx) {
  const first = await ctx.step('first', stamp);
  const got = await SHAPES[input.shape](ctx, input);
  return { first, got, last: await ctx.step('last', stamp) };
}

export default [
  { name: 'parker', concurrency: 20, run },
  {
    name: 'boxed-parker',
    mode: 'dynamic',
    async run({ names }, ctx) {
      const steps = [];
      for (const name of names) steps.push(await ctx.step(name, () => `${name} of ${names.length}`));
      return [steps, await go(ctx)];
    },
  },
  { name: 'paused-parker', run },
  { name: 'echo', run: (input) => input },
];
