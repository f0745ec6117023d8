import type { DataSource } from 'typeorm';
import type { Settings } from '#settings';
import { Database } from './database.js';
import { type DatabaseEngine, QUEUE_SEARCH_PATH } from './engine.js';
import { assertMigrated, migrate } from './migrate.js';
import { openEngine } from './open-engine.js';
import { type Entities, openOrm } from './orm.js';

async function readInstallationId(dataSource: DataSource): Promise<string> {
  const [{ id }] = await dataSource.query<[{ id: string }]>('SELECT id FROM godmode.installation');
  return id;
}

/** The database owns `engine` from here on. */
export async function openDatabase(
  engine: DatabaseEngine,
  settings: Settings,
  options: { entities: Entities; migrate: boolean },
): Promise<Database> {
  try {
    if (options.migrate) await migrate(engine, { queueTables: !settings.redisUrl });
    const pool = engine.pool({ size: 10, queryTimeoutMs: 30_000, setup: QUEUE_SEARCH_PATH });
    const dataSource = await openOrm(pool, options.entities);
    if (!options.migrate) await assertMigrated(dataSource);
    return new Database(engine, pool, dataSource, await readInstallationId(dataSource));
  } catch (error) {
    await engine.close();
    throw error;
  }
}

export async function migrateDatabase(settings: Settings): Promise<void> {
  const engine = await openEngine(settings);
  try {
    await migrate(engine, { queueTables: !settings.redisUrl });
  } finally {
    await engine.close();
  }
}
