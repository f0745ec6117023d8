import pg from 'pg';
import { log } from '#telemetry';
import type { DatabaseEngine, PoolRequest } from './engine.js';

const CONNECT_TIMEOUT_MS = 5000;

export class ServerEngine implements DatabaseEngine {
  private readonly pools: pg.Pool[] = [];

  constructor(private readonly url: string) {}

  pool({ size, queryTimeoutMs, setup }: PoolRequest): pg.Pool {
    const pool = new pg.Pool({
      connectionString: this.url,
      application_name: 'godmode',
      max: size,
      keepAlive: true,
      connectionTimeoutMillis: Math.min(CONNECT_TIMEOUT_MS, queryTimeoutMs || Infinity),
      query_timeout: queryTimeoutMs,
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, though its types say void
      onConnect: (client) => client.query(setup ?? ''),
    });
    // A dropped connection is replaced at the next query. With no listener, its error would end the process.
    pool.on('error', (error) => log.debug(`An idle database connection was dropped: ${error.message}`));
    pool.on('connect', (client) => client.on('error', () => undefined));
    this.pools.push(pool);
    return pool;
  }

  vacuum(): Promise<void> {
    return Promise.resolve();
  }

  async close(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.end()));
  }
}
