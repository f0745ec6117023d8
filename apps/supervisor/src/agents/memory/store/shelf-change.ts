import { Injectable } from '@nestjs/common';
import type { MemoryOptions } from '#protocol';
import { batchStatement, Database, inChunks, type Sql } from '../../../platform/index.js';
import { WordIndex } from '../words/word-index.js';
import type { Draft } from './drafts.js';
import { MEMORY_COLUMNS, type MemoryRow } from './memory.entity.js';
import { REPLANNED } from './replanned.js';
import { SELECT_SHELF, type Shelf } from './shelves.js';

export interface Stored {
  row: MemoryRow;
  isNew: boolean;
}

type Repeat = Pick<MemoryRow, 'shelf' | 'seq' | 'importance' | 'madeFrom'>;

/** A full shelf is cut this far below its cap, so that it is not sorted again for every write. */
const HEADROOM = 0.001;
const MOST_EVICTED = 5000;

const arrayOf = (items: Iterable<string | number>) => `{${[...items].join(',')}}`;

const LOCK = { name: 'lock shelves', text: `${SELECT_SHELF} WHERE id = ANY ($1) ORDER BY id FOR UPDATE` };

const TWINS = batchStatement<Draft>(
  'twins of memories',
  {
    shelf: ['int', ({ shelf }) => shelf],
    id: ['uuid', ({ id }) => id],
    digest: ['text', ({ digest }) => digest],
  },
  (given) => `
    SELECT coalesce((SELECT seq FROM godmode.memories WHERE id = given.id AND shelf = given.shelf),
                    (SELECT seq FROM godmode.memories WHERE digest = given.digest)) AS seq
    FROM ${given} ORDER BY n`,
);

const INSERT = batchStatement<Draft & { seq: number }>(
  'insert memories',
  {
    shelf: ['int', ({ shelf }) => shelf],
    seq: ['int', ({ seq }) => seq],
    id: ['uuid', ({ id }) => id],
    kind: ['text', ({ kind }) => kind],
    importance: ['float8', ({ importance }) => importance],
    subject: ['text', ({ subject }) => subject],
    thread: ['text', ({ thread }) => thread],
    role: ['text', ({ role }) => role],
    source: ['text', ({ source }) => source],
    task_id: ['uuid', ({ taskId }) => taskId],
    digest: ['text', ({ digest }) => digest],
    content: ['bytea', ({ content }) => content],
    length: ['int', ({ length }) => length],
    pending: ['boolean', ({ pending }) => pending],
    made_from: ['text', ({ madeFrom }) => arrayOf(madeFrom)],
    terms: ['text', ({ counts }) => arrayOf(counts.keys())],
    created_at: ['timestamptz', ({ createdAt }) => createdAt && new Date(createdAt)],
    recalled_at: ['timestamptz', ({ recalledAt }) => recalledAt && new Date(recalledAt)],
  },
  (given) => `
    INSERT INTO godmode.memories AS memory (
      shelf, seq, id, kind, importance, subject, thread, role, source, task_id, digest, content, length, pending,
      made_from, terms, created_at, recalled_at)
    SELECT shelf, seq, id, kind, importance, subject, thread, role, source, task_id, digest, content, length, pending,
           made_from::uuid[], terms::bigint[], coalesce(created_at, now()), least(coalesce(recalled_at, created_at), now())
    FROM ${given} RETURNING ${MEMORY_COLUMNS}`,
);

const REINFORCE = batchStatement<Repeat>(
  REPLANNED,
  {
    shelf: ['int', ({ shelf }) => shelf],
    seq: ['int', ({ seq }) => seq],
    importance: ['float8', ({ importance }) => importance],
    made_from: ['text', ({ madeFrom }) => arrayOf(madeFrom)],
  },
  (given) => `
    UPDATE godmode.memories memory
    SET importance = greatest(memory.importance, given.importance), recalled_at = now(),
        made_from = ARRAY(SELECT DISTINCT unnest(memory.made_from || given.made_from::uuid[]))
    FROM ${given} WHERE (memory.shelf, memory.seq) = (given.shelf, given.seq) RETURNING ${MEMORY_COLUMNS}`,
);

const DELETE = {
  name: REPLANNED,
  text: 'DELETE FROM godmode.memories WHERE shelf = $1 AND seq = ANY ($2) RETURNING seq, terms, length',
};

const RECOUNT = {
  name: 'recount shelf',
  text: 'UPDATE godmode.memory_shelves SET next_seq = $2, count = $3, words = $4 WHERE id = $1',
};

// A memory's value is its importance, halved for each half-life since it was recalled. This is the logarithm of that.
const LEAST_VALUABLE = {
  name: 'least valuable memories',
  text: `
    SELECT seq FROM godmode.memories WHERE shelf = $1
    ORDER BY pending, ln(importance + 0.01) + ln(2) * date_part('epoch', recalled_at - now()) * 1000 / $2::float8, seq
    LIMIT $3`,
};

/** A change to one shelf, under its lock. It keeps the rows, the word index and the counts in step. */
export class ShelfChange {
  constructor(
    readonly sql: Sql,
    readonly shelf: Shelf,
    private readonly index: WordIndex,
  ) {}

  /** Gives a memory for each draft. One that is there already is reinforced. */
  async add(drafts: Draft[]): Promise<Stored[]> {
    const stored: Stored[] = [];
    for (const chunk of inChunks(drafts)) stored.push(...(await this.addSome(chunk)));
    return stored;
  }

  /** It is fresh again, as important as the most that was said of it, and made from all that said so. */
  reinforce(repeats: Repeat[]): Promise<MemoryRow[]> {
    const merged = new Map<number, Repeat>();
    for (const { shelf, seq, importance, madeFrom } of repeats) {
      const earlier = merged.get(seq);
      merged.set(seq, {
        shelf,
        seq,
        importance: Math.max(importance, earlier?.importance ?? 0),
        madeFrom: [...madeFrom, ...(earlier?.madeFrom ?? [])],
      });
    }
    return this.sql.runFor<Repeat, MemoryRow>(REINFORCE, [...merged.values()]);
  }

  /** Gives how many there were. Their vectors go with them, by a foreign key. */
  async remove(seqs: number[]): Promise<number> {
    type Removed = { seq: number; terms: string[]; length: number };
    const before = this.shelf.count;
    for (const chunk of inChunks(seqs)) {
      const removed = await this.sql.run<Removed>(DELETE, [this.shelf.id, chunk]);
      await this.index.remove(this.sql, this.shelf.id, removed);
      await this.recount(removed, -1);
    }
    return before - this.shelf.count;
  }

  async evict({ max, halfLife }: Pick<MemoryOptions, 'max' | 'halfLife'>): Promise<void> {
    if (this.shelf.count <= max) return;
    const excess = Math.min(this.shelf.count - max + Math.floor(max * HEADROOM), MOST_EVICTED);
    const rows = await this.sql.run<{ seq: number }>(LEAST_VALUABLE, [this.shelf.id, halfLife, excess]);
    await this.remove(rows.map(({ seq }) => seq));
  }

  private async addSome(drafts: Draft[]): Promise<Stored[]> {
    const twins = await this.sql.runFor<Draft, { seq: number | null }>(TWINS, drafts);
    // By id and by digest, since a batch may also repeat itself.
    const seqs = new Map<string | null, number>();
    const numbered = drafts.map((draft, index) => {
      const twin = twins[index]?.seq ?? seqs.get(draft.id) ?? seqs.get(draft.digest);
      const seq = twin ?? this.shelf.nextSeq++;
      seqs.set(draft.id, seq).set(draft.digest ?? draft.id, seq);
      return { ...draft, seq, isNew: twin === undefined };
    });

    const fresh = numbered.filter(({ isNew }) => isNew);
    const inserted = await this.sql.runFor<Draft & { seq: number }, MemoryRow>(INSERT, fresh);
    await this.index.add(this.sql, this.shelf.id, fresh);
    await this.recount(fresh, 1);
    const reinforced = await this.reinforce(numbered.filter(({ isNew }) => !isNew));
    const rows = new Map([...inserted, ...reinforced].map((row) => [row.seq, row]));
    return numbered.map(({ seq, isNew }) => ({ row: rows.get(seq) as MemoryRow, isNew }));
  }

  private async recount(memories: { length: number }[], sign: 1 | -1): Promise<void> {
    if (memories.length === 0) return;
    const { shelf } = this;
    shelf.count += sign * memories.length;
    shelf.words += sign * memories.reduce((sum, { length }) => sum + length, 0);
    await this.sql.run(RECOUNT, [shelf.id, shelf.nextSeq, shelf.count, shelf.words]);
  }
}

@Injectable()
export class ShelfChanges {
  constructor(
    private readonly database: Database,
    private readonly index: WordIndex,
  ) {}

  /** One transaction over some shelves, which `work` gets by id. It may be run again after a deadlock. */
  toAll<Result>(
    ids: number[],
    work: (changes: Map<number, ShelfChange>) => Promise<Result>,
  ): Promise<Result> {
    return this.database.transaction(async (sql) => {
      const shelves = await sql.run<Shelf>(LOCK, [ids]);
      return work(new Map(shelves.map((shelf) => [shelf.id, new ShelfChange(sql, shelf, this.index)])));
    });
  }

  to<Result>(id: number, work: (change: ShelfChange) => Promise<Result>): Promise<Result> {
    return this.toAll([id], (changes) => work(changes.get(id) as ShelfChange));
  }
}
