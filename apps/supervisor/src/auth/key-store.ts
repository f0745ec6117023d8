import { hash } from 'node:crypto';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '../config.js';
import { Database } from '../storage/index.js';
import { KeyRow } from './key.entity.js';

/** The row that mirrors `GODMODE_ADMIN_KEY`. Changing the variable replaces the key. */
const ADMIN_KEY_ID = '00000000-0000-7000-8000-000000000000';

export const hashKey = (key: string) => hash('sha256', key);

@Injectable()
export class KeyStore implements OnModuleInit {
  // A replaced key works for at most this long on other replicas.
  private readonly recent = new LRUCache<string, KeyRow>({
    max: 10_000,
    ttl: 3000,
    fetchMethod: async (hash) =>
      (await this.database.orm((manager) => manager.findOneBy(KeyRow, { hash }))) ?? undefined,
  });

  constructor(
    private readonly database: Database,
    private readonly config: Config,
  ) {}

  async onModuleInit(): Promise<void> {
    const admin: KeyRow = {
      id: ADMIN_KEY_ID,
      name: 'admin',
      hash: hashKey(this.config.adminKey),
      scopes: ['admin'],
      tenant: null,
    };
    await this.database.orm((manager) => manager.upsert(KeyRow, admin, ['id']));
  }

  findByHash(hash: string): Promise<KeyRow | undefined> {
    return this.recent.fetch(hash);
  }
}
