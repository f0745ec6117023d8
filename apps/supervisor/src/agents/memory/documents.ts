import { Injectable } from '@nestjs/common';
import type { z } from 'zod';
import { type documentSchema, type Loaded, Refusal } from '#protocol';
import { chunksOf } from './chunks.js';
import type { Permit } from './permits.js';
import { erasedMeanwhile, Remembering } from './remembering.js';

const MAX_CHUNKS = 10_000;

const CHUNKS = {
  name: 'chunks of a source',
  text: `SELECT seq FROM godmode.memories WHERE source = $2 AND shelf = $1 AND kind = 'document'`,
};

@Injectable()
export class Documents {
  constructor(private readonly remembering: Remembering) {}

  /** Replaces a source's chunks in one commit. Those that have not changed keep their ids and their vectors. */
  async load(permit: Permit, document: z.output<typeof documentSchema>): Promise<Loaded> {
    const { source, text, importance, subject } = document;
    const chunks = [...new Set(chunksOf(text))];
    if (chunks.length > MAX_CHUNKS) {
      throw new Refusal(
        'too_large',
        `It makes ${chunks.length} chunks, and a document may have ${MAX_CHUNKS}. Split it.`,
      );
    }
    const loaded = { chunks: chunks.length, added: 0, removed: 0 };
    const orders = chunks.map((content) => ({
      kind: 'document' as const,
      content,
      importance,
      subject,
      source,
    }));
    const memories = await this.remembering.remember(permit, orders, async (change, stored) => {
      const current = new Set(stored.map(({ row }) => row.seq));
      const all = await change.sql.run<{ seq: number }>(CHUNKS, [change.shelf.id, source]);
      loaded.added = stored.filter(({ isNew }) => isNew).length;
      loaded.removed = await change.remove(all.map(({ seq }) => seq).filter((seq) => !current.has(seq)));
    });
    if (!memories) throw erasedMeanwhile();
    return loaded;
  }
}
