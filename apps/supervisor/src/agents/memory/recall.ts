import { Injectable } from '@nestjs/common';
import { type Recalled, SHARED_KNOWLEDGE } from '#protocol';
import { batchStatement, Database } from '../../platform/index.js';
import { type Permit, Permits } from './permits.js';
import { freshness, fuse, worth } from './ranking.js';
import { isInScope, type Scope } from './scope.js';
import { Contents } from './store/contents.js';
import { MEMORY_COLUMNS, type MemoryRow } from './store/memory.entity.js';
import { REPLANNED } from './store/replanned.js';
import { type Shelf, Shelves } from './store/shelves.js';
import { Embeddings } from './vectors/embeddings.js';
import { WordIndex } from './words/word-index.js';

export interface Search {
  query: string;
  limit: number;
  scope: Scope;
  knowledge: boolean;
  refresh: boolean;
  /** The ids of memories that the caller has already. */
  except?: Set<string>;
}

type Place = Pick<MemoryRow, 'shelf' | 'seq'>;
type Aged = MemoryRow & { ageMs: number };

/** How many more than were asked for are weighed by importance and age. */
const SPARE_CANDIDATES = 60;
/** A memory that has faded for less than this share of a half-life is not worth a write. */
const FADED = 0.001;

const atPlaces = (sql: (memories: string) => string) =>
  batchStatement<Place>(
    REPLANNED,
    { shelf: ['int', ({ shelf }) => shelf], seq: ['int', ({ seq }) => seq] },
    (given) => sql(`${given} JOIN godmode.memories memory USING (shelf, seq)`),
  );

const CANDIDATES = atPlaces(
  (memories) => `
    SELECT n, ${MEMORY_COLUMNS}, date_part('epoch', now() - recalled_at) * 1000 AS "ageMs" FROM ${memories}`,
);

// It takes no lock on the shelf, and so waits for no row: one that is locked is being refreshed or removed.
const REFRESH = atPlaces(
  (memories) => `
    WITH free AS MATERIALIZED (SELECT shelf, seq FROM ${memories} FOR NO KEY UPDATE OF memory SKIP LOCKED)
    UPDATE godmode.memories memory SET recalled_at = now() FROM free
    WHERE (memory.shelf, memory.seq) = (free.shelf, free.seq)`,
);

/** Finds memories by words and by meaning, and ranks them by relevance, then importance and age. */
@Injectable()
export class Recall {
  constructor(
    private readonly database: Database,
    private readonly shelves: Shelves,
    private readonly words: WordIndex,
    private readonly embeddings: Embeddings,
    private readonly contents: Contents,
    private readonly permits: Permits,
  ) {}

  /** The agent's own, and the shared knowledge if that is wanted and the agent may read it. */
  shelvesFor({ tenant, agent, options }: Permit, knowledge: boolean): Promise<Shelf[]> {
    return this.shelves.of(tenant, knowledge && options.knowledge ? [agent, SHARED_KNOWLEDGE] : [agent]);
  }

  async search(permit: Permit, search: Search): Promise<Recalled[]> {
    const { query, limit, scope, except = new Set() } = search;
    const weights = await this.words.weigh(query);
    if (weights.size === 0) return [];
    const shelves = (await this.shelvesFor(permit, search.knowledge)).filter(({ count }) => count > 0);
    if (shelves.length === 0) return [];

    const candidates = limit + except.size + SPARE_CANDIDATES;
    const matches = fuse(
      ...(await Promise.all([
        this.words.search(shelves, weights, scope, candidates),
        this.embeddings.search(permit, shelves, query, scope, candidates),
      ])),
    );
    // The rows have the last word, so nothing that was removed meanwhile is given out.
    const rows = await this.database.runBatch<Place, Aged>(CANDIDATES, matches);
    const agents = new Map(shelves.map(({ id, agent }) => [id, agent]));
    const best = matches
      .flatMap(({ shelf, score: relevance }, index) => {
        const row = rows[index];
        if (!row || !isInScope(scope, row) || except.has(row.id)) return [];
        const agent = agents.get(shelf) ?? '';
        const fresh = freshness(row.ageMs, this.permits.optionsOf(agent).halfLife);
        return { row, agent, fresh, score: relevance * worth(row.importance, fresh) };
      })
      .sort((a, b) => b.score - a.score || b.row.seq - a.row.seq)
      .slice(0, limit);

    if (search.refresh) {
      const faded = best.filter(({ fresh }) => fresh < freshness(FADED, 1));
      await this.database.runFor(
        REFRESH,
        faded.map(({ row }) => row),
      );
    }
    return best.map(({ row, agent, score }) => ({ ...this.contents.describe(row, agent), score }));
  }
}
