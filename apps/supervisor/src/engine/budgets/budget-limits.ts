import { Injectable } from '@nestjs/common';
import type { BudgetChange, BudgetStatus } from '#protocol';
import { noSuchTask } from '../../access/index.js';
import { Batcher, Database, type Sql } from '../../platform/index.js';
import { LineageReads } from '../tasks/read/index.js';
import { BALANCES } from './balances.js';
import { BudgetWaker, checkBudgets } from './budget-waker.js';
import { type Balance, toNanoUsd, toUsage, toUsd, UNUSED_BALANCE } from './store/index.js';

const OPEN = { name: 'open an account', text: 'SELECT godmode.open_accounts(ARRAY[$1], ARRAY[$2])' };
const OPEN_ALL = {
  name: 'open accounts of a payer',
  text: 'SELECT godmode.open_accounts($1, array_fill($2::text, ARRAY[cardinality($1::text[])]))',
};
const LOCK = { name: 'lock an account', text: 'SELECT godmode.lock_accounts(ARRAY[$1])' };

const SET = {
  name: 'set budget limits',
  text: `
    UPDATE godmode.accounts SET max_nano_usd = $2, max_tokens = $3, on_exhausted = $4, is_default = false, exhausted = false
    WHERE id = $1`,
};

const CLOSE = {
  name: 'close an account',
  text: 'DELETE FROM godmode.accounts WHERE id = $1 AND reserved_tokens = 0 AND reserved_nano_usd = 0',
};

// A call is told from its task's others by its size, since the engine is not given its step's name.
const EARLIER_CUT = {
  name: 'earlier cut of a call',
  text: `
    SELECT (shortfall->>'cutAt')::int AS "cutAt" FROM godmode.steps
    WHERE task_id = $1 AND shortfall->>'cutAt' IS NOT NULL AND (shortfall->>'tokens')::float8 = $2 LIMIT 1`,
};

export function budgetStatusOf(balance: Omit<Balance, 'id' | 'resetsAt'>): BudgetStatus {
  const { maxNanoUsd, maxTokens, onExhausted, reservedNanoUsd, reservedTokens } = balance;
  return {
    usd: maxNanoUsd && toUsd(maxNanoUsd),
    tokens: maxTokens,
    onExhausted,
    spent: toUsage(balance),
    reserved: { usd: toUsd(reservedNanoUsd), tokens: reservedTokens },
  };
}

/** Reads and changes how much an account may spend. */
@Injectable()
export class BudgetLimits {
  private readonly reading = new Batcher((ids: string[]) =>
    this.database.runBatch<string, Balance>(BALANCES, ids),
  );

  constructor(
    private readonly database: Database,
    private readonly lineages: LineageReads,
    private readonly waker: BudgetWaker,
  ) {}

  /** Undefined for an account that has not been used. */
  balanceOf(account: string): Promise<Balance | undefined> {
    return this.reading.add(account);
  }

  async ofTask(taskId: string): Promise<BudgetStatus> {
    const balance = await this.balanceOf(taskId);
    if (balance) return budgetStatusOf(balance);
    const { nanoUsd, tokens, onExhausted } = (await this.lineages.find(taskId))?.budget.ceiling ?? {};
    return budgetStatusOf({
      ...UNUSED_BALANCE,
      maxNanoUsd: nanoUsd ?? null,
      maxTokens: tokens ?? null,
      onExhausted: onExhausted ?? 'pause',
    });
  }

  /** Whether any of a payer's accounts has a limit. */
  async anyIn(tenant: string, accounts: string[]): Promise<boolean> {
    await this.database.run(OPEN_ALL, [accounts, tenant]);
    const budgets = await Promise.all(accounts.map((account) => this.ofTask(account)));
    return budgets.some(({ usd, tokens }) => usd !== null || tokens !== null);
  }

  /** The lowered cap that cut the reply, if the task has paused for that before with a call of so many tokens. */
  async earlierCut(taskId: string, tokens: number): Promise<number | undefined> {
    const [wait] = await this.database.run<{ cutAt: number }>(EARLIER_CUT, [taskId, tokens]);
    return wait?.cutAt;
  }

  async change(tenant: string, account: string, change: BudgetChange): Promise<Balance> {
    const changed = await this.database.transaction((sql) => this.changeIn(sql, tenant, account, change));
    this.waker.wake();
    return changed;
  }

  async changeIn(
    sql: Sql,
    tenant: string,
    account: string,
    { usd, tokens, onExhausted }: BudgetChange,
  ): Promise<Balance> {
    await sql.run(OPEN, [account, tenant]);
    await sql.run(LOCK, [account]);
    const [balance] = await sql.runFor<string, Balance>(BALANCES, [account]);
    // Only a task's account can be missing, if the task has just been deleted.
    if (!balance) throw noSuchTask(tenant, account);
    if (usd !== undefined) balance.maxNanoUsd = usd && toNanoUsd(usd);
    if (tokens !== undefined) balance.maxTokens = tokens;
    if (onExhausted) balance.onExhausted = onExhausted;
    await sql.run(SET, [account, balance.maxNanoUsd, balance.maxTokens, balance.onExhausted]);
    await checkBudgets(sql, [account]);
    return { ...balance, isDefault: false };
  }

  /** Deletes an account that has no tasks left. False while a call in flight has yet to be charged to it. */
  async close(account: string): Promise<boolean> {
    await this.database.run(CLOSE, [account]);
    return (await this.balanceOf(account)) === undefined;
  }
}
