import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';
import { Payloads } from '../store/index.js';
import { Aftermath } from './aftermath.js';
import { TreeChange } from './tree-change.js';

/** The way to make a change that touches more than one task's own rows. */
@Injectable()
export class Trees {
  constructor(
    private readonly database: Database,
    private readonly payloads: Payloads,
    private readonly aftermath: Aftermath,
  ) {}

  /**
   * Runs `work` in a transaction, and again after a deadlock. It must query through `change` only, and take its
   * locks in this order: budgets, gates, trees.
   */
  async change<Result>(work: (change: TreeChange) => Promise<Result>): Promise<Result> {
    const [result, { changes }] = await this.database.transaction(async (sql) => {
      const change = new TreeChange(sql, this.payloads);
      return [await work(change), change] as const;
    });
    await this.aftermath.follow(changes);
    return result;
  }
}
