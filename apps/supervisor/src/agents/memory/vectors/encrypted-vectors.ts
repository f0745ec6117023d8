import { setImmediate as nextTurn } from 'node:timers/promises';
import { LRUCache } from 'lru-cache';
import type { MemoryKind } from '#protocol';
import {
  batchStatement,
  type Codec,
  type Database,
  inChunks,
  type EncryptedColumn,
  type Sql,
} from '../../../platform/index.js';
import type { Hit } from '../ranking.js';
import { isInScope, type Scope } from '../scope.js';
import { REPLANNED } from '../store/replanned.js';
import type { Shelf } from '../store/shelves.js';
import { type Embedded, VectorStore } from './vector-store.js';

const CACHE_BYTES = 128 * 1024 * 1024;
/** Of one shelf. Older memories are still found by their words. */
const MOST_VECTORS = 20_000;
const BYTES_BESIDE_A_VECTOR = 400;
const IDLE_MS = 10 * 60_000;
const PAGE = 1000;

interface Cached {
  seq: number;
  stamp: number;
  kind: MemoryKind;
  subject: string | null;
  vector: Int8Array;
  norm: number;
}

/** A replica's copy of a shelf's vectors. It is replaced, never changed, so searches may share it. */
interface Copy {
  vectors: Cached[];
  lastStamp: number;
  /** How many memories had ever been removed from the shelf. */
  removals: number;
}

const SAVE = batchStatement<{ shelf: number; seq: number; stamp: number; model: string; data: Buffer }>(
  'save vectors',
  {
    shelf: ['int', ({ shelf }) => shelf],
    seq: ['int', ({ seq }) => seq],
    stamp: ['int', ({ stamp }) => stamp],
    model: ['text', ({ model }) => model],
    data: ['bytea', ({ data }) => data],
  },
  (given) => `
    INSERT INTO godmode.memory_vectors (shelf, seq, stamp, model, data) SELECT shelf, seq, stamp, model, data FROM ${given}
    ON CONFLICT (shelf, seq) DO UPDATE SET stamp = excluded.stamp, model = excluded.model, data = excluded.data`,
);

const NEWEST_STAMPS = {
  name: 'newest vectors',
  text: 'SELECT stamp FROM godmode.memory_vectors WHERE shelf = $1 AND model = $2 AND stamp > $3 ORDER BY stamp DESC LIMIT $4',
};

const LOAD = {
  name: REPLANNED,
  text: `
    SELECT seq, stamp, data, kind, subject FROM godmode.memory_vectors vector JOIN godmode.memories USING (shelf, seq)
    WHERE vector.shelf = $1 AND stamp = ANY ($2) ORDER BY stamp DESC`,
};

/** One byte for each dimension. A cosine does not depend on the scale, so that is not kept. */
function quantise(vector: number[]): Int8Array {
  const largest = vector.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  return Int8Array.from(vector, (value) => Math.round((127 * value) / largest));
}

function dot(a: Int8Array, b: Int8Array): number {
  let sum = 0;
  for (let index = 0; index < a.length; index++) sum += (a[index] ?? 0) * (b[index] ?? 0);
  return sum;
}

const ownerOf = (shelf: number, seq: number) => `vector ${shelf} ${seq}`;

export const ENCRYPTED_VECTOR: EncryptedColumn<{ shelf: number; seq: number }> = {
  key: ['shelf', 'seq'],
  select: 'shelf, seq',
  ownerOf: ({ shelf, seq }) => ownerOf(shelf, seq),
};

/** Encrypted vectors. Each replica searches its own copy, in a cache of a fixed size for all shelves together. */
export class EncryptedVectors extends VectorStore {
  readonly name = 'sealed';
  private readonly loading = new Map<string, Promise<Copy>>();
  private readonly copies = new LRUCache<string, Copy>({
    maxSize: CACHE_BYTES,
    sizeCalculation: ({ vectors }) =>
      (vectors.length + 1) * ((vectors[0]?.vector.length ?? 0) + BYTES_BESIDE_A_VECTOR),
    ttl: IDLE_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
  });

  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {
    super();
  }

  prepare(): Promise<void> {
    return Promise.resolve();
  }

  async save(sql: Sql, shelf: Shelf, model: string, embedded: Embedded[]): Promise<void> {
    const rows = embedded.map(({ seq, vector }) => {
      const data = this.codec.encryptBytes(Buffer.from(quantise(vector).buffer), ownerOf(shelf.id, seq));
      return { shelf: shelf.id, seq, stamp: ++shelf.lastStamp, model, data };
    });
    await sql.runFor(SAVE, rows);
  }

  async nearest(shelf: Shelf, model: string, query: number[], scope: Scope, limit: number): Promise<Hit[]> {
    const { vectors } = await this.copyOf(shelf, model);
    const asked = quantise(query);
    const norm = Math.sqrt(dot(asked, asked));
    const hits: Hit[] = [];
    for (const some of inChunks(vectors, 2 * PAGE)) {
      for (const each of some.filter((candidate) => isInScope(scope, candidate))) {
        hits.push({ seq: each.seq, score: dot(asked, each.vector) / (norm * each.norm) });
      }
      hits.sort((a, b) => b.score - a.score).splice(limit);
      await nextTurn();
    }
    return hits;
  }

  /** It is at least as new as `shelf`. One load at a time runs for a shelf, however many searches wait. */
  private async copyOf(shelf: Shelf, model: string): Promise<Copy> {
    const key = `${shelf.id} ${model}`;
    while (this.loading.has(key)) await this.loading.get(key);
    const copy = this.copies.get(key) ?? { vectors: [], lastStamp: 0, removals: 0 };
    const removals = shelf.nextSeq - shelf.count;
    if (copy.lastStamp >= shelf.lastStamp && copy.removals >= removals) return copy;

    const loading = this.update(copy, shelf, model, removals);
    this.loading.set(key, loading);
    try {
      this.copies.set(key, await loading);
      return await loading;
    } finally {
      this.loading.delete(key);
    }
  }

  private async update(old: Copy, shelf: Shelf, model: string, removals: number): Promise<Copy> {
    const fitting = Math.floor(CACHE_BYTES / 2 / ((shelf.vectorSize ?? 0) + BYTES_BESIDE_A_VECTOR));
    const most = Math.min(MOST_VECTORS, fitting);
    // After a removal every stamp is listed, to learn which are gone. Otherwise the new ones will do.
    const isComplete = removals > old.removals;
    const since = isComplete ? 0 : old.lastStamp;
    const listed = await this.database.run<{ stamp: number }>(NEWEST_STAMPS, [shelf.id, model, since, most]);
    const stamps = new Set(listed.map(({ stamp }) => stamp));
    const kept = old.vectors.filter(({ stamp }) => stamps.delete(stamp) || !isComplete);

    const loaded: Cached[] = [];
    for (const page of inChunks([...stamps], PAGE)) loaded.push(...(await this.load(shelf.id, page)));
    return {
      vectors: [...loaded, ...kept].sort((a, b) => b.stamp - a.stamp).slice(0, most),
      lastStamp: Math.max(old.lastStamp, shelf.lastStamp),
      removals: Math.max(old.removals, removals),
    };
  }

  private async load(shelf: number, stamps: number[]): Promise<Cached[]> {
    type Row = Omit<Cached, 'vector' | 'norm'> & { data: Buffer };
    return (await this.database.run<Row>(LOAD, [shelf, stamps])).map(({ data, ...row }) => {
      const vector = new Int8Array(this.codec.decryptBytes(data, ownerOf(shelf, row.seq)));
      return { ...row, vector, norm: Math.sqrt(dot(vector, vector)) };
    });
  }
}
