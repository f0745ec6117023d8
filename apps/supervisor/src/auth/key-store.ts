import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { Config } from '../config.js';
import { Database } from '../storage/index.js';
import { KeyRow } from './key.entity.js';

/** The row that mirrors `GODMODE_ADMIN_KEY`. Changing the variable replaces the key. */
const ADMIN_KEY_ID = '00000000-0000-7000-8000-000000000000';

export const hashKey = (key: string) => hash('sha256', key);

@Injectable()
export class KeyStore {
  private readonly admin: KeyRow;
  private readonly recent = new LRUCache<string, KeyRow>({
    max: 10_000,
    ttl: 3000,
    fetchMethod: async (hash) =>
      (await this.database.orm((manager) => manager.findOneBy(KeyRow, { hash }))) ?? undefined,
  });

  constructor(
    private readonly database: Database,
    { adminKey }: Config,
  ) {
    this.admin = {
      id: ADMIN_KEY_ID,
      name: 'admin',
      hash: hashKey(adminKey),
      scopes: ['admin'],
      tenant: null,
    };
  }

  async storeAdminKey(): Promise<void> {
    await this.database.orm((manager) => manager.upsert(KeyRow, this.admin, ['id']));
  }

  /** While a new admin key is rolled out, an old replica takes both: its own, and the one that was stored last. */
  async findByHash(hash: string): Promise<KeyRow | undefined> {
    return hash === this.admin.hash ? this.admin : this.recent.fetch(hash);
  }
}
