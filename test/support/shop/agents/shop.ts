// The agents of a small shop, for the console's pages to show.
import { z } from 'zod';

const refund = {
  name: 'refund',
  description: 'Pays an order back, once a person has approved it',
  capabilities: ['payments'],
  version: 3,
  input: z.strictObject({
    order: z.string().min(1).describe('As on the receipt'),
    amount: z.number().positive().describe('In dollars'),
    reason: z.enum(['damaged', 'late', 'unwanted']).default('damaged'),
    notify: z.boolean().optional().describe('Whether the customer gets an email'),
    customer: z.strictObject({ name: z.string(), country: z.string().length(2).optional() }),
    items: z.array(z.string()).optional(),
  }),
  run({ order, amount, reason, customer }, ctx) {
    const data = { order, amount, reason, customer: customer.name };
    return ctx.approve('pay', { summary: `Refund $${amount} to ${customer.name}?`, data, timeout: '2d' });
  },
};

const triage = {
  name: 'triage',
  description: 'Sorts a support ticket by urgency, and names the team that should take it',
  capabilities: ['support'],
  input: z.strictObject({ text: z.string() }),
  run: async ({ text }, ctx) => (await ctx.llm('sort', { prompt: text, maxTokens: 100 })).text,
};

const review = {
  name: 'review',
  description: 'Has a person look at any data',
  run: (input, ctx) => ctx.approve('check', input),
};

const stockKeeper = {
  name: 'stock-keeper',
  description: 'Keeps count of the shelves as orders come in',
  on: { 'orders.*': () => 'counted' },
};

export default [refund, triage, review, stockKeeper];
