import { Batcher, type Database } from '../storage/index.js';

/** Asks in one statement, for all the duties that wake together, whether they have anything to do. */
export class WorkProbe {
  private readonly queries: string[] = [];
  private readonly batcher = new Batcher((indexes: number[]) => this.probe(indexes));

  constructor(private readonly database: Database) {}

  /** Call this before the first probe. A failed probe gives true, so that the duty runs and reports the outage. */
  watch(query: string): () => Promise<boolean> {
    const index = this.queries.push(query) - 1;
    return () => this.batcher.add(index).catch(() => true);
  }

  private async probe(indexes: number[]): Promise<boolean[]> {
    const text = `SELECT ARRAY[${this.queries.map((query) => `EXISTS (${query})`).join()}] AS found`;
    const [row] = await this.database.run<{ found: boolean[] }>({ name: 'duties that have work', text });
    return indexes.map((index) => row?.found[index] ?? true);
  }
}
