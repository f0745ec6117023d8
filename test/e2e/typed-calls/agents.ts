import { agentRef, defineAgent } from 'godmode/sdk';
import { z } from 'zod';

export const quote = defineAgent({
  name: 'quote',
  input: z.object({
    sku: z.string(),
    count: z.int().default(1),
    tags: z
      .string()
      .transform((text) => text.split(','))
      .optional(),
  }),
  run: ({ count, tags = [] }) => ({ total: count * 5, tags, at: new Date(0) }),
});

export const length = defineAgent({
  name: 'length',
  output: z.string().transform((text) => text.length),
  run: (text: string) => text,
});

export const order = defineAgent({
  name: 'order',
  input: z.array(z.string()),
  async run(skus, ctx) {
    const inputs = skus.map((sku) => ({ sku, count: 2 }));
    const one = await ctx.call('one', quote, { sku: 'a', tags: 'x,y' }, { labels: { step: 'one' } });
    const all = await ctx.map('all', quote, inputs, { concurrency: 1, labels: { step: 'all' } });
    const states = await ctx.map('states', quote, inputs, { outputs: false });
    const later = await ctx.detach('later', agentRef<typeof length>('length'), 'four');
    return { one, totals: all.map(({ output }) => output?.total), states, later };
  },
});

export default [quote, length, order];
