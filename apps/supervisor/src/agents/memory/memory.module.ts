import { Module } from '@nestjs/common';
import { Config } from '../../config/index.js';
import { TasksModule } from '../../engine/index.js';
import { RegistryModule } from '../../fleet/index.js';
import { ModelsModule } from '../../models/index.js';
import { Codec, Database } from '../../platform/index.js';
import { Documents } from './documents.js';
import { ErasureController } from './erasure.controller.js';
import { Forgetting } from './forgetting.js';
import { MemoriesController } from './memories.controller.js';
import { Permits } from './permits.js';
import { Recall } from './recall.js';
import { Remembering } from './remembering.js';
import { Contents } from './store/contents.js';
import { Drafts } from './store/drafts.js';
import { Erasures } from './store/erasures.js';
import { MemoryReads } from './store/memory-reads.js';
import { MemoryRow } from './store/memory.entity.js';
import { ShelfChanges } from './store/shelf-change.js';
import { Shelves } from './store/shelves.js';
import { ConsolidationQueue } from './threads/consolidation-queue.js';
import { Consolidations } from './threads/consolidations.js';
import { ThreadReads } from './threads/thread-reads.js';
import { Threads } from './threads/threads.js';
import { ThreadsController } from './threads/threads.controller.js';
import { Backfill } from './vectors/backfill.js';
import { Embeddings } from './vectors/embeddings.js';
import { PgVectors } from './vectors/pg-vectors.js';
import { SealedVectors } from './vectors/sealed-vectors.js';
import { VectorStore } from './vectors/vector-store.js';
import { WordIndex } from './words/word-index.js';

export const MEMORY_ENTITIES = [MemoryRow];

@Module({
  imports: [ModelsModule, RegistryModule, TasksModule],
  controllers: [MemoriesController, ThreadsController, ErasureController],
  providers: [
    Backfill,
    ConsolidationQueue,
    Consolidations,
    Contents,
    Documents,
    Drafts,
    Embeddings,
    Erasures,
    Forgetting,
    MemoryReads,
    Permits,
    Recall,
    Remembering,
    ShelfChanges,
    Shelves,
    ThreadReads,
    Threads,
    WordIndex,
    {
      provide: VectorStore,
      inject: [Config, Database, Codec],
      useFactory: ({ settings }: Config, database: Database, codec: Codec) =>
        settings.pgvector ? PgVectors.open(database) : new SealedVectors(database, codec),
    },
  ],
  exports: [Forgetting, MemoryReads, Remembering, Shelves],
})
export class MemoryModule {}
