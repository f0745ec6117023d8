import { Batcher, type Database } from '../storage/index.js';

/** Asks in one statement, for all the duties of a beat, whether they have anything to do. */
export class WorkProbe {
  private readonly queries: string[] = [];
  private readonly looking = new Batcher((indexes: number[]) => this.look(indexes));

  constructor(private readonly database: Database) {}

  /** Only before the first look. If Postgres does not answer, it says yes, so that the duty learns of the outage. */
  watch(query: string): () => Promise<boolean> {
    const index = this.queries.push(query) - 1;
    return () => this.looking.add(index).catch(() => true);
  }

  private async look(indexes: number[]): Promise<boolean[]> {
    const text = `SELECT ARRAY[${this.queries.map((query) => `EXISTS (${query})`).join()}] AS found`;
    const [row] = await this.database.run<{ found: boolean[] }>({ name: 'duties that have work', text });
    return indexes.map((index) => row?.found[index] ?? true);
  }
}
