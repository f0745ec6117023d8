import type pg from 'pg';
import type { BatchStatement, Statement } from './statement.js';

/** Runs prepared statements: each by itself, or within one transaction. */
export abstract class Sql {
  abstract run<Row extends pg.QueryResultRow>(statement: Statement, values?: unknown[]): Promise<Row[]>;

  /** Gives whatever rows the statement returns. With no items it does not run. */
  async runFor<Item, Row extends pg.QueryResultRow>(
    statement: BatchStatement<Item>,
    items: Item[],
  ): Promise<Row[]> {
    return items.length === 0 ? [] : this.run<Row>(statement, statement.valuesOf(items));
  }

  /** Gives each item the row that was returned for it, if any. */
  async runBatch<Item, Row extends object>(
    statement: BatchStatement<Item>,
    items: Item[],
  ): Promise<(Row | undefined)[]> {
    const rows = await this.runFor<Item, Row & { n: string }>(statement, items);
    const results = new Array<Row | undefined>(items.length).fill(undefined);
    for (const row of rows) results[Number(row.n) - 1] = row;
    return results;
  }

  /** Gives each item all the rows that were returned for it. */
  async runGrouped<Item, Row extends object>(
    statement: BatchStatement<Item>,
    items: Item[],
  ): Promise<Row[][]> {
    const groups = items.map((): Row[] => []);
    for (const row of await this.runFor<Item, Row & { n: string }>(statement, items)) {
      groups[Number(row.n) - 1]?.push(row);
    }
    return groups;
  }
}

export class Transaction extends Sql {
  constructor(private readonly client: pg.PoolClient) {
    super();
  }

  async run<Row extends pg.QueryResultRow>(
    { name, text }: Statement,
    values: unknown[] = [],
  ): Promise<Row[]> {
    const { rows } = await this.client.query<Row>({ name, text, values });
    return rows;
  }
}

export function* inChunks<Item>(items: Item[], size = 1000): Generator<Item[]> {
  for (let start = 0; start < items.length; start += size) yield items.slice(start, start + size);
}
