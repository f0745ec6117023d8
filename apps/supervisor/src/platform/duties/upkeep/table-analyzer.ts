import { Injectable } from '@nestjs/common';
import { Database } from '../../storage/index.js';
import { DutyScheduler, type Duty } from '../index.js';

/** Any plan will do for a table with no more rows than this. */
const FEW_ROWS = 100;

const STALE_STATISTICS = {
  name: 'tables that have outgrown their statistics',
  text: `
    SELECT oid::regclass::text AS name FROM pg_class
    WHERE relnamespace = 'godmode'::regnamespace AND relkind = 'r' AND reltuples BETWEEN 0 AND ${FEW_ROWS}
      AND pg_relation_size(oid) > (2 * relpages + 4) * current_setting('block_size')::bigint`,
};

/**
 * Analyses a table that was nearly empty and is filling fast, which renews its plans on every replica. Those made for
 * the small table may read all of it, and autovacuum could take a minute to notice.
 */
@Injectable()
export class TableAnalyzer implements Duty {
  constructor(
    private readonly database: Database,
    duties: DutyScheduler,
  ) {
    duties.every(2000, this);
  }

  async tick(): Promise<void> {
    for (const { name } of await this.database.run<{ name: string }>(STALE_STATISTICS)) {
      await this.database.orm(async (manager) => {
        // Uncommitted rows take up pages too. Analysed then, the table would seem empty however large it grew.
        const beyondFew = await manager.query<unknown[]>(`SELECT FROM ${name} OFFSET ${FEW_ROWS} LIMIT 1`);
        if (beyondFew.length > 0) await manager.query(`ANALYZE (SKIP_LOCKED) ${name}`);
      });
    }
  }
}
