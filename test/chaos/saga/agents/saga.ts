// A transfer between accounts, in legs. Each leg is an entry in a bank's ledger, which keeps one entry for each key.
import { appendFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const retry = { attempts: 4, backoff: 10 };

function book(ctx, { ledger, transfer }, account, cents) {
  const write = (entry) => appendFileSync(ledger, `${JSON.stringify({ transfer, account, ...entry })}\n`);
  return ctx.step(
    account,
    async ({ idempotencyKey: key, signal }) => {
      write({ key, cents });
      await sleep(20, undefined, { signal });
    },
    { undo: (_, { idempotencyKey: key, stepKey }) => write({ key, reverses: stepKey }) },
  );
}

export default [
  {
    name: 'transfer',
    retry,
    async run(input, ctx) {
      await book(ctx, input, 'payer', -100);
      await ctx.sleep('clearing', 50);
      await Promise.all([book(ctx, input, 'fees', 3), ctx.call('payout', { agent: 'payout', input })]);
      if (input.fate === 'is cancelled') await ctx.waitFor('never');
      await ctx.step('confirm', () => {
        if (input.fate === 'fails') throw new Error('The transfer was not confirmed.');
      });
    },
  },
  {
    name: 'payout',
    retry,
    async run(input, ctx) {
      await book(ctx, input, 'tax', 7);
      if (input.fate === 'has a child that fails') throw new Error('The account is closed.');
      await book(ctx, input, 'payee', 90);
    },
  },
];
