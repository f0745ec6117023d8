import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { LRUCache } from 'lru-cache';
import { SetupError } from '#protocol';
import { Config } from '../config.js';
import { Database } from '../storage/index.js';
import { KeyRow } from './key.entity.js';

/** The rows that mirror variables. Changing a variable replaces its key, and unsetting it revokes the key. */
const ROLES = [
  { id: '00000000-0000-7000-8000-000000000000', name: 'admin', scopes: ['admin'] },
  { id: '00000000-0000-7000-8000-000000000001', name: 'worker', scopes: ['worker', 'submit', 'read'] },
  { id: '00000000-0000-7000-8000-000000000002', name: 'metrics', scopes: ['metrics'] },
] as const;

export const hashKey = (key: string) => hash('sha256', key);

const variableOf = (role: string) => `GODMODE_${role.toUpperCase()}_KEY`;

/** By hash. */
function keysSetIn({ adminKey, settings }: Config): Map<string, KeyRow> {
  const given = { admin: adminKey, worker: settings.workerKey, metrics: settings.metricsKey };
  const rows = new Map<string, KeyRow>();
  for (const { id, name, scopes } of ROLES) {
    const key = given[name];
    if (!key) continue;
    const hash = hashKey(key);
    const twin = rows.get(hash);
    if (twin) throw new SetupError(`${variableOf(name)} must differ from ${variableOf(twin.name)}.`);
    rows.set(hash, { id, name, hash, scopes: [...scopes], tenant: null });
  }
  return rows;
}

@Injectable()
export class KeyStore {
  private readonly own: Map<string, KeyRow>;
  private readonly recent = new LRUCache<string, KeyRow>({
    max: 10_000,
    ttl: 3000,
    fetchMethod: async (hash) =>
      (await this.database.orm((manager) => manager.findOneBy(KeyRow, { hash }))) ?? undefined,
  });

  constructor(
    private readonly database: Database,
    config: Config,
  ) {
    this.own = keysSetIn(config);
  }

  /** Puts the keys of this replica's variables in place of those that were stored before. */
  async storeOwnKeys(): Promise<void> {
    await this.database.orm((outer) =>
      outer.transaction(async (manager) => {
        // Replicas that start together take turns. Readers are not held up.
        await manager.query('LOCK TABLE godmode.keys IN SHARE ROW EXCLUSIVE MODE');
        await manager.delete(
          KeyRow,
          ROLES.map(({ id }) => id),
        );
        await manager.insert(KeyRow, [...this.own.values()]);
      }),
    );
  }

  /** While a new key is rolled out, an old replica takes both: its own, and the one that was stored last. */
  async findByHash(hash: string): Promise<KeyRow | undefined> {
    return this.own.get(hash) ?? this.recent.fetch(hash);
  }
}
