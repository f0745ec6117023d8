import { SLOTS } from '../task.mjs';

export default [
  {
    name: 'fan-out',
    async run({ count, delay }, ctx) {
      const children = Array.from({ length: count }, () => ({ agent: 'leaf', delay }));
      const results = await ctx.map('all', children);
      return {
        succeeded: results.filter(({ state }) => state === 'succeeded').length,
        attempt: ctx.task.attempt,
      };
    },
  },
  { name: 'leaf', concurrency: SLOTS, run: () => null },
  { name: 'sleeper', concurrency: SLOTS, run: (_input, ctx) => ctx.sleep('long', '1d') },
  { name: 'busy', concurrency: 1, run: ({ ms }) => new Promise((resolve) => setTimeout(resolve, ms)) },
];
