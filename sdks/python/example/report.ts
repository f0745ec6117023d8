import { defineAgent } from 'godmode/sdk';
import { z } from 'zod';

const currency = z.string().regex(/^[A-Z]{3}$/);

const report = defineAgent({
  name: 'report',
  description: 'Describes a list of payments in one sentence.',
  input: z.object({ amounts: z.array(z.number()).min(1), currency }),
  async run(payments, ctx) {
    const { count, median } = await ctx.call<{ count: number; median: string }>('summarise', {
      agent: 'summarise',
      input: payments,
    });
    return `Payments: ${count}, with a median of ${median}.`;
  },
});

const formatMoney = defineAgent({
  name: 'format-money',
  description: 'Writes an amount with its currency.',
  input: z.object({ amount: z.number(), currency }),
  run: ({ amount, currency }) => amount.toLocaleString('en', { style: 'currency', currency }),
});

export default [report, formatMoney];
