import { SetupError } from '#protocol';
import { type Settings, withoutPassword } from '#settings';
import { describeConnectionError } from '#util/connection-error';
import { EmbeddedEngine } from './embedded-engine.js';
import type { DatabaseEngine } from './engine.js';
import { ServerEngine } from './server-engine.js';

const OLDEST_POSTGRES = 15;

export async function openEngine({ databaseUrl, dataDir }: Settings): Promise<DatabaseEngine> {
  if (!databaseUrl) return EmbeddedEngine.open(dataDir);
  const engine = new ServerEngine(databaseUrl);
  try {
    const pool = engine.pool({ size: 1, queryTimeoutMs: 5000 });
    const { rows } = await pool.query<{ server_version: string }>('SHOW server_version');
    const major = parseInt(rows[0]?.server_version ?? '');
    if (major < OLDEST_POSTGRES) throw new Error(`it is version ${major}, and ${OLDEST_POSTGRES} is needed`);
    return engine;
  } catch (error) {
    await engine.close();
    const address = withoutPassword(databaseUrl);
    throw new SetupError(
      `Cannot use Postgres at ${address}: ${describeConnectionError(error)}. Check GODMODE_DATABASE_URL.`,
    );
  }
}
