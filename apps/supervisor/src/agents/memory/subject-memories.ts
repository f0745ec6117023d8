import { Injectable } from '@nestjs/common';
import {
  type ErasurePass,
  everyItem,
  EXPORT_PAGE,
  type Subject,
  type SubjectData,
} from '../../platform/index.js';
import { Forgetting } from './forgetting.js';
import { MemoryReads } from './store/memory-reads.js';
import { Shelves } from './store/shelves.js';

@Injectable()
export class SubjectMemories implements SubjectData {
  // A conversation's messages start the task that consolidates them.
  readonly stage = 'starts tasks';
  readonly field = 'memories';

  constructor(
    private readonly shelves: Shelves,
    private readonly memories: MemoryReads,
    private readonly forgetting: Forgetting,
  ) {}

  async *export({ tenant, subject }: Subject): AsyncGenerator<object> {
    const query = { subject, order: 'oldest', limit: EXPORT_PAGE } as const;
    for (const shelf of await this.shelves.ofTenant(tenant)) {
      yield* everyItem((cursor) =>
        this.memories.list(shelf, { ...query, cursor: cursor ? Number(cursor) : undefined }),
      );
    }
  }

  async erase({ tenant, subject }: Subject): Promise<ErasurePass> {
    const again = () => this.forgetting.erase(tenant, subject);
    return { count: await again(), again };
  }
}
