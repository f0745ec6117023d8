import type { Provider } from '@nestjs/common';
import { Config } from '../../../config/index.js';
import { Codec, Database } from '../../../platform/index.js';
import { EncryptedVectors } from './encrypted-vectors.js';
import { PgVectors } from './pg-vectors.js';
import { VectorStore } from './vector-store.js';

export const VECTOR_STORE: Provider = {
  provide: VectorStore,
  inject: [Config, Database, Codec],
  useFactory: ({ settings }: Config, database: Database, codec: Codec) =>
    settings.pgvector ? PgVectors.open(database) : new EncryptedVectors(database, codec),
};
