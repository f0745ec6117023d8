import { runMigrations as migrateQueueTables } from 'bullmq';
import { type DataSource, MigrationExecutor } from 'typeorm';
import { SetupError } from '#protocol';
import type { DatabaseEngine } from './engine.js';
import { openOrm } from './orm.js';

/** Applies what is pending, all or nothing. A lock serialises replicas that start together. */
export async function migrate(
  engine: DatabaseEngine,
  { queueTables }: { queueTables: boolean },
): Promise<void> {
  const pool = engine.pool({ size: 1, queryTimeoutMs: 0 });
  const dataSource = await openOrm(pool);
  await dataSource.transaction(async (manager) => {
    await manager.query("SELECT pg_advisory_xact_lock(hashtext('godmode migrations'))");
    await manager.query('CREATE SCHEMA IF NOT EXISTS godmode');
    await new MigrationExecutor(dataSource, manager.queryRunner).executePendingMigrations();
  });
  if (!queueTables) return;

  const client = await pool.connect();
  try {
    await migrateQueueTables(client);
  } finally {
    client.release();
  }
}

export async function assertMigrated(dataSource: DataSource): Promise<void> {
  const pending = await new MigrationExecutor(dataSource).getPendingMigrations();
  if (pending.length > 0) {
    throw new SetupError('The database lacks some migrations. Run `godmode migrate`, or drop --no-migrate.');
  }
}
