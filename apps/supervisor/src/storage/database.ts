import type pg from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import { messageOf } from '#protocol';
import { type Engine, INDEX_PLANS } from './engine.js';
import { explainFailure, isDeadlock, unavailable } from './outage.js';
import type { BatchStatement, Statement } from './statement.js';

const DEADLOCK_TRIES = 5;

/** The way to Postgres. Whatever cannot reach it throws the refusal `unavailable`. */
export class Database {
  private readonly preparedPool: pg.Pool;
  private readonly probePool: pg.Pool;
  /** Set while the server neither answers nor refuses, so that callers need not each wait for a timeout. */
  private silence?: string;

  constructor(
    private readonly engine: Engine,
    /** Shared by TypeORM and by BullMQ's Postgres backend. */
    readonly pool: pg.Pool,
    private readonly dataSource: DataSource,
    /** Random, and the same for every replica on this database. */
    readonly installationId: string,
  ) {
    this.preparedPool = engine.pool({ size: 8, queryTimeoutMs: 15_000, setup: INDEX_PLANS });
    this.probePool = engine.pool({ size: 1, queryTimeoutMs: 3000 });
  }

  async run<Row extends pg.QueryResultRow>(
    { name, text }: Statement,
    values: unknown[] = [],
  ): Promise<Row[]> {
    for (let tries = 1; ; tries++) {
      try {
        const { rows } = await this.reach(() => this.preparedPool.query<Row>({ name, text, values }));
        return rows;
      } catch (error) {
        if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
      }
    }
  }

  /** Gives each item the row that was returned for it, if any. */
  async runBatch<Item, Row extends object>(
    statement: BatchStatement<Item>,
    items: Item[],
  ): Promise<(Row | undefined)[]> {
    const rows = await this.run<Row & { n: string }>(statement, statement.valuesOf(items));
    const results = new Array<Row | undefined>(items.length).fill(undefined);
    for (const row of rows) results[Number(row.n) - 1] = row;
    return results;
  }

  /** For everything off the hot path. */
  orm<Result>(action: (manager: EntityManager) => Promise<Result>): Promise<Result> {
    return this.reach(() => action(this.dataSource.manager));
  }

  /** Whether Postgres answers now, and takes writes. */
  async probe(): Promise<boolean> {
    try {
      const writable = await this.probePool.query(
        "SELECT WHERE current_setting('transaction_read_only') = 'off'",
      );
      this.silence = undefined;
      return writable.rowCount === 1;
    } catch (error) {
      const message = messageOf(error);
      this.silence = message.includes('timeout') ? message : undefined;
      return false;
    }
  }

  tidy(): Promise<void> {
    return this.engine.tidy();
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  private async reach<Result>(query: () => Promise<Result>): Promise<Result> {
    if (this.silence) throw unavailable(this.silence);
    try {
      return await query();
    } catch (error) {
      throw explainFailure(error);
    }
  }
}
