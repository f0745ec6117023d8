import type { Shortfall } from '#protocol';
import { batchStatement } from '../../platform/index.js';
import { type Balance, remainingIn } from './store/index.js';

export const BALANCES = batchStatement<string>(
  'balances',
  { id: ['text', (id) => id] },
  (given) => `SELECT n, balance.* FROM ${given} JOIN godmode.balances balance USING (id)`,
);

/** Whether a call that was paused would now get another answer. */
export function isWorthAsking({ nanoUsd, tokens }: Shortfall, balance: Balance | undefined): boolean {
  if (!balance || balance.onExhausted === 'fail') return true;
  const room = remainingIn(balance);
  return nanoUsd <= room.nanoUsd && tokens <= room.tokens;
}
