import { Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { Embedder } from '../../../models/index.js';
import type { Permit } from '../permits.js';
import type { Match } from '../ranking.js';
import type { Scope } from '../scope.js';
import { Contents } from '../store/contents.js';
import type { MemoryRow } from '../store/memory.entity.js';
import { REPLANNED } from '../store/replanned.js';
import { ShelfChanges, type Stored } from '../store/shelf-change.js';
import type { Shelf } from '../store/shelves.js';
import { VectorStore } from './vector-store.js';

export type Embeddable = Pick<MemoryRow, 'shelf' | 'seq' | 'id' | 'content'>;

interface Payer {
  tenant: string;
  taskId?: string;
}

export const TEXTS_PER_CALL = 64;
/** The start of a longer text stands for it. */
const TEXT_CHARS = 4000;
const MAX_SIZE = 16_000;
/** How long a request waits for the provider, and how long requests then go without it. */
const PATIENCE_MS = 2000;
const REST_MS = 5000;

const MARK = {
  name: REPLANNED,
  text: `
    UPDATE godmode.memories SET embedded_by = $3, embed_tries = 0, embed_at = now()
    WHERE shelf = $1 AND seq = ANY ($2) AND embedded_by <> $3 RETURNING seq`,
};

const NOTE_VECTORS = {
  name: 'note the vectors of a shelf',
  text: 'UPDATE godmode.memory_shelves SET vector_model = $2, vector_size = $3, last_stamp = $4 WHERE id = $1',
};

const payerOf = ({ tenant, task }: Permit): Payer => ({ tenant, taskId: task?.id });

function assertSize({ vectorModel, vectorSize }: Shelf, model: string, size: number): void {
  if (vectorModel !== model || vectorSize === size) return;
  throw new Error(`${model} gave a vector of ${size} numbers, and its earlier ones have ${vectorSize}`);
}

/** Search by meaning, where there is an `embedding` model. No request fails for want of it. */
@Injectable()
export class Embeddings {
  private restUntil = 0;

  constructor(
    private readonly embedder: Embedder,
    private readonly store: VectorStore,
    private readonly changes: ShelfChanges,
    private readonly contents: Contents,
  ) {}

  /** What a memory's `embedded_by` is once it is up to date. Undefined without a model. */
  get tag(): string | undefined {
    const { model } = this.embedder;
    return model && `${this.store.name} ${model}`;
  }

  /** For a few new memories, so that they are found by meaning at once. The rest is left to the background. */
  async addNow(permit: Permit, stored: Stored[]): Promise<void> {
    const rows = stored.filter(({ isNew }) => isNew).map(({ row }) => row);
    if (rows.length <= TEXTS_PER_CALL)
      await this.ifPossible((signal) => this.add(payerOf(permit), rows, signal));
  }

  /** The memories are of one shelf. */
  async add(payer: Payer, memories: Embeddable[], signal: AbortSignal): Promise<void> {
    const { model } = this.embedder;
    if (!model || !memories[0]) return;
    const vectors = await this.embed(
      memories.map((memory) => this.contents.open(memory)),
      payer,
      signal,
    );
    const size = vectors[0]?.length ?? 0;
    await this.store.prepare(size);
    await this.changes.to(memories[0].shelf, async ({ sql, shelf }) => {
      assertSize(shelf, model, size);
      // Some may have been forgotten meanwhile.
      const marked = await sql.run<{ seq: number }>(MARK, [
        shelf.id,
        memories.map(({ seq }) => seq),
        this.tag,
      ]);
      const wanted = new Set(marked.map(({ seq }) => seq));
      const embedded = memories.map(({ seq }, index) => ({ seq, vector: vectors[index] ?? [] }));
      await this.store.save(
        sql,
        shelf,
        model,
        embedded.filter(({ seq }) => wanted.has(seq)),
      );
      await sql.run(NOTE_VECTORS, [shelf.id, model, size, shelf.lastStamp]);
    });
  }

  async search(
    permit: Permit,
    shelves: Shelf[],
    query: string,
    scope: Scope,
    limit: number,
  ): Promise<Match[]> {
    const { model } = this.embedder;
    const ready = shelves.filter(({ vectorModel }) => vectorModel === model);
    if (!model || ready.length === 0) return [];
    const matches = await this.ifPossible(async (signal) => {
      const [vector = []] = await this.embed([query], payerOf(permit), signal);
      const searches = ready.map(async (shelf) => {
        assertSize(shelf, model, vector.length);
        const hits = await this.store.nearest(shelf, model, vector, scope, limit);
        return hits.map((hit) => ({ ...hit, shelf: shelf.id }));
      });
      return Promise.all(searches);
    });
    return matches?.flat() ?? [];
  }

  private async embed(texts: string[], payer: Payer, signal: AbortSignal): Promise<number[][]> {
    const starts = texts.map((text) => text.slice(0, TEXT_CHARS).toWellFormed());
    const vectors = await this.embedder.embed(starts, payer, signal);
    const size = vectors[0]?.length ?? 0;
    const isSound = (vector: number[]) => vector.length === size && vector.every(Number.isFinite);
    if (vectors.length !== texts.length || size === 0 || size > MAX_SIZE || !vectors.every(isSound)) {
      throw new Error(`${this.embedder.model} did not give one vector for each text, all of one size`);
    }
    return vectors;
  }

  private async ifPossible<Result>(
    work: (signal: AbortSignal) => Promise<Result>,
  ): Promise<Result | undefined> {
    if (!this.embedder.model || performance.now() < this.restUntil) return undefined;
    const signal = AbortSignal.timeout(PATIENCE_MS);
    try {
      return await work(signal);
    } catch (error) {
      if (signal.aborted) this.restUntil = performance.now() + REST_MS;
      log.warn(`Memory goes by words alone for this request: ${messageOf(error)}`);
      return undefined;
    }
  }
}
