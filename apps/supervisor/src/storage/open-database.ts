import type { DataSource } from 'typeorm';
import { describeConnectionError, SetupError } from '#protocol';
import { type Settings, withoutPassword } from '#settings';
import { Database } from './database.js';
import { type Engine, QUEUE_SEARCH_PATH } from './engine.js';
import { assertMigrated, migrate } from './migrate.js';
import { type Entities, openOrm } from './orm.js';
import { ServerEngine } from './server-engine.js';

const OLDEST_POSTGRES = 15;

async function openEngine({ databaseUrl, dataDir }: Settings): Promise<Engine> {
  if (!databaseUrl) {
    const { EmbeddedEngine } = await import('./embedded-engine.js');
    return EmbeddedEngine.open(dataDir);
  }
  const engine = new ServerEngine(databaseUrl);
  try {
    const pool = engine.pool({ size: 1, queryTimeoutMs: 5000 });
    const { rows } = await pool.query<{ server_version: string }>('SHOW server_version');
    const major = parseInt(rows[0]?.server_version ?? '');
    if (major < OLDEST_POSTGRES) throw new Error(`it is version ${major}, and ${OLDEST_POSTGRES} is needed`);
    return engine;
  } catch (error) {
    await engine.close();
    const place = withoutPassword(databaseUrl);
    throw new SetupError(
      `Cannot use Postgres at ${place}: ${describeConnectionError(error)}. Check GODMODE_DATABASE_URL.`,
    );
  }
}

async function readInstallationId(dataSource: DataSource): Promise<string> {
  const [{ id }] = await dataSource.query<[{ id: string }]>('SELECT id FROM godmode.installation');
  return id;
}

export async function openDatabase(
  settings: Settings,
  options: { entities: Entities; migrate: boolean },
): Promise<Database> {
  const engine = await openEngine(settings);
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
