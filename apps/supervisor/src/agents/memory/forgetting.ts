import { Injectable } from '@nestjs/common';
import type { MemoryFilter } from '#protocol';
import { groupBy } from '#util/group-by';
import { Database, type Statement } from '../../platform/index.js';
import { Erasures } from './store/erasures.js';
import type { MemoryRow } from './store/memory.entity.js';
import { REPLANNED } from './store/replanned.js';
import { type ShelfChange, ShelfChanges } from './store/shelf-change.js';
import { type Owner, Shelves } from './store/shelves.js';

type Doomed = Pick<MemoryRow, 'seq' | 'id' | 'kind' | 'thread' | 'madeFrom'>;

/** A large removal takes several transactions, so that none holds the shelf for long. */
const PER_TRANSACTION = 500;

const SELECT = 'SELECT seq, id, kind, thread, made_from AS "madeFrom" FROM godmode.memories WHERE shelf = $1';

// The reply to a message tends to repeat it, so the messages of one task go together.
const EXCHANGES = {
  name: REPLANNED,
  text: `
    WITH named AS (SELECT seq, id, kind, thread, task_id FROM godmode.memories WHERE id = ANY ($2) AND shelf = $1)
    SELECT seq, id, kind, thread FROM named WHERE kind = 'message'
    UNION SELECT other.seq, other.id, other.kind, other.thread FROM named JOIN godmode.memories other USING (task_id)
    WHERE named.kind = 'message' AND other.kind = 'message' AND other.shelf = $1`,
};

// A thread's summary takes in the one before, so it stems from every message of the thread.
const DERIVED = {
  name: 'derived memories',
  text: `${SELECT} AND made_from <> '{}'
    AND (made_from && $2 OR (kind = 'summary' AND (made_from && $3 OR thread = ANY ($4))))`,
};

const DROP_CONSOLIDATIONS = {
  name: 'drop consolidations of a subject',
  text: 'DELETE FROM godmode.memory_consolidations WHERE shelf = $1 AND subject = $2',
};

// A document that is about nobody is reference matter, and stays until it is replaced.
const EXPIRED = {
  name: 'expired memories',
  text: `
    SELECT shelf, seq FROM godmode.memories
    WHERE created_at < now() - $1::float8 * interval '1 ms' AND (kind <> 'document' OR subject IS NOT NULL)
    ORDER BY created_at LIMIT 100`,
};

function matching({ id, ids, subject, thread, source, kind }: MemoryFilter): [Statement, unknown[]] {
  const fields = Object.entries({ id, ids, subject, thread, source, kind }).filter(([, value]) => value);
  const tests = fields.map(([name], index) =>
    name === 'ids' ? `id = ANY ($${index + 2})` : `${name} = $${index + 2}`,
  );
  const statement = {
    name: REPLANNED,
    text: `${SELECT} AND ${tests.join(' AND ')} LIMIT ${PER_TRANSACTION}`,
  };
  return [statement, fields.map(([, value]) => value)];
}

const idsOf = (memories: Doomed[]) => memories.map(({ id }) => id);

/** Removes memories for good, with every other memory that would bring them back into a prompt. */
@Injectable()
export class Forgetting {
  constructor(
    private readonly database: Database,
    private readonly shelves: Shelves,
    private readonly changes: ShelfChanges,
    private readonly erasures: Erasures,
  ) {}

  /** Gives how many were removed in all. */
  async forget(owner: Owner, filter: MemoryFilter): Promise<number> {
    const shelf = await this.shelves.find(owner);
    return shelf ? this.forgetOn(shelf.id, filter) : 0;
  }

  /** From every agent of the tenant, and from the shared knowledge. */
  async erase(tenant: string, subject: string): Promise<number> {
    await this.erasures.record(tenant, subject);
    let count = 0;
    for (const { id } of await this.shelves.ofTenant(tenant)) {
      await this.erasures.recordThreads(id, subject);
      count += await this.forgetOn(id, { subject });
      await this.changes.to(id, ({ sql }) => sql.run(DROP_CONSOLIDATIONS, [id, subject]));
    }
    return count;
  }

  /** Removes one batch of the oldest, and gives how many. What was drawn from them goes by its own age. */
  async expire(ageMs: number): Promise<number> {
    const expired = await this.database.run<Pick<MemoryRow, 'shelf' | 'seq'>>(EXPIRED, [ageMs]);
    let count = 0;
    for (const [shelf, rows] of groupBy(expired, (row) => row.shelf)) {
      count += await this.changes.to(shelf, (change) => change.remove(rows.map(({ seq }) => seq)));
    }
    return count;
  }

  private async forgetOn(shelf: number, filter: MemoryFilter): Promise<number> {
    const [statement, values] = matching(filter);
    let count = 0;
    for (;;) {
      const removed = await this.changes.to(shelf, async (change) => {
        const named = await change.sql.run<Doomed>(statement, [shelf, ...values]);
        return named.length > 0 ? change.remove(await this.withKin(change, named)) : 0;
      });
      count += removed;
      if (removed < PER_TRANSACTION) return count;
    }
  }

  /**
   * A fact takes with it the messages that told it, and a message the facts that were drawn from it. Either takes
   * the summaries that it went into. Other facts from a fact's messages stay.
   */
  private async withKin({ sql, shelf }: ShelfChange, named: Doomed[]): Promise<number[]> {
    const origins = named.flatMap(({ id, kind, madeFrom }) => (kind === 'summary' ? [] : [id, ...madeFrom]));
    const messages = await sql.run<Doomed>(EXCHANGES, [shelf.id, origins]);
    const gone = [...named, ...messages];
    const derivedFrom = (all: Doomed[]) => {
      const threads = all.flatMap(({ kind, thread }) => (kind === 'summary' ? [] : (thread ?? [])));
      return sql.run<Doomed>(DERIVED, [shelf.id, idsOf(named), idsOf(all), threads]);
    };
    const derived = await derivedFrom(gone);
    // A fact that goes with its message may have been shown to the summary of another thread.
    const hasFacts = derived.some(({ kind }) => kind !== 'summary');
    const further = hasFacts ? await derivedFrom([...gone, ...derived]) : [];
    return [...new Set([...gone, ...derived, ...further].map(({ seq }) => seq))];
  }
}
