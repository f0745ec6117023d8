import { Injectable } from '@nestjs/common';
import { Database } from '../../../platform/index.js';
import { PayloadCodec } from '../store/index.js';
import { AfterCommit } from './after-commit.js';
import { TreeTransaction } from './tree-transaction.js';

/** The way to make a change that touches more than one task's own rows. */
@Injectable()
export class TreeTransactions {
  constructor(
    private readonly database: Database,
    private readonly payloads: PayloadCodec,
    private readonly afterCommit: AfterCommit,
  ) {}

  /**
   * Runs `work` in a transaction, and again after a deadlock. It must query through `tx` only, and take its
   * locks in this order: budgets, gates, trees.
   */
  async run<Result>(work: (tx: TreeTransaction) => Promise<Result>): Promise<Result> {
    const [result, { changes }] = await this.database.transaction(async (sql) => {
      const tx = new TreeTransaction(sql, this.payloads);
      return [await work(tx), tx] as const;
    });
    await this.afterCommit.publish(changes);
    return result;
  }
}
