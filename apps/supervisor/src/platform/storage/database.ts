import type pg from 'pg';
import type { DataSource, EntityManager } from 'typeorm';
import { messageOf } from '#util/text';
import { type DatabaseEngine, INDEX_PLANS } from './engine.js';
import { explainFailure, isDeadlock, isOutage, unavailable } from './outage.js';
import { Sql, Transaction } from './sql.js';
import type { Statement } from './statement.js';

const DEADLOCK_TRIES = 5;
/** A replica that freezes within a transaction must not keep its locks from the others for long. */
const NO_IDLE_LOCKS = "SET idle_in_transaction_session_timeout = '5s'";

/** The client for Postgres. A query that cannot reach it throws the refusal `unavailable`. */
export class Database extends Sql {
  private readonly preparedPool: pg.Pool;
  private readonly probePool: pg.Pool;
  /** Set while the server neither answers nor refuses, so that callers need not each wait for a timeout. */
  private timeoutMessage?: string;

  constructor(
    private readonly engine: DatabaseEngine,
    /** Shared by TypeORM and by BullMQ's Postgres backend. */
    readonly pool: pg.Pool,
    private readonly dataSource: DataSource,
    /** Random, and the same for every replica on this database. */
    readonly installationId: string,
  ) {
    super();
    this.preparedPool = engine.pool({
      size: 16,
      queryTimeoutMs: 15_000,
      setup: `${INDEX_PLANS}; ${NO_IDLE_LOCKS}`,
    });
    this.probePool = engine.pool({ size: 1, queryTimeoutMs: 3000 });
  }

  run<Row extends pg.QueryResultRow>({ name, text }: Statement, values: unknown[] = []): Promise<Row[]> {
    return this.retryOnDeadlock(
      async () => (await this.preparedPool.query<Row>({ name, text, values })).rows,
    );
  }

  /** `work` may be run again after a deadlock. On the embedded database any other query waits until it is over. */
  transaction<Result>(work: (sql: Sql) => Promise<Result>): Promise<Result> {
    return this.retryOnDeadlock(async () => {
      const client = await this.preparedPool.connect();
      let isBroken = false;
      try {
        await client.query('BEGIN');
        const result = await work(new Transaction(client));
        await client.query('COMMIT');
        return result;
      } catch (error) {
        // A connection that has timed out is closed, which rolls back too.
        isBroken = isOutage(error) || !(await client.query('ROLLBACK').catch(() => false));
        throw error;
      } finally {
        client.release(isBroken);
      }
    });
  }

  /** For everything off the hot path. */
  orm<Result>(action: (manager: EntityManager) => Promise<Result>): Promise<Result> {
    return this.translateErrors(() => action(this.dataSource.manager));
  }

  /** Whether Postgres answers now, and takes writes. */
  async probe(): Promise<boolean> {
    try {
      const writable = await this.probePool.query(
        "SELECT WHERE current_setting('transaction_read_only') = 'off'",
      );
      this.timeoutMessage = undefined;
      return writable.rowCount === 1;
    } catch (error) {
      const message = messageOf(error);
      this.timeoutMessage = message.includes('timeout') ? message : undefined;
      return false;
    }
  }

  vacuum(): Promise<void> {
    return this.engine.vacuum();
  }

  close(): Promise<void> {
    return this.engine.close();
  }

  private async retryOnDeadlock<Result>(action: () => Promise<Result>): Promise<Result> {
    for (let tries = 1; ; tries++) {
      try {
        return await this.translateErrors(action);
      } catch (error) {
        if (!isDeadlock(error) || tries === DEADLOCK_TRIES) throw error;
      }
    }
  }

  private async translateErrors<Result>(query: () => Promise<Result>): Promise<Result> {
    if (this.timeoutMessage) throw unavailable(this.timeoutMessage);
    try {
      return await query();
    } catch (error) {
      throw explainFailure(error);
    }
  }
}
