import { Injectable } from '@nestjs/common';
import {
  type ErasurePass,
  everyItem,
  EXPORT_PAGE,
  type Subject,
  type SubjectData,
} from '../../platform/index.js';
import { MemoryRemover } from './memory-remover.js';
import { CollectionStore } from './store/collection-store.js';
import { MemoryReads } from './store/memory-reads.js';

@Injectable()
export class SubjectMemories implements SubjectData {
  // A conversation's messages start the task that consolidates them.
  readonly stage = 'starts tasks';
  readonly field = 'memories';

  constructor(
    private readonly collections: CollectionStore,
    private readonly memories: MemoryReads,
    private readonly remover: MemoryRemover,
  ) {}

  async *export({ tenant, subject }: Subject): AsyncGenerator<object> {
    const query = { subject, order: 'oldest', limit: EXPORT_PAGE } as const;
    for (const collection of await this.collections.ofTenant(tenant)) {
      yield* everyItem((cursor) =>
        this.memories.list(collection, { ...query, cursor: cursor ? Number(cursor) : undefined }),
      );
    }
  }

  async erase({ tenant, subject }: Subject): Promise<ErasurePass> {
    const again = () => this.remover.erase(tenant, subject);
    return { count: await again(), again };
  }
}
