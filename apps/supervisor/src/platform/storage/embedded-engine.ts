import { existsSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Duplex } from 'node:stream';
import pg from 'pg';
import { SetupError } from '#protocol';
import { log } from '#telemetry';
import { messageOf } from '#util/text';
import { EmbeddedPostgres } from './embedded-postgres.js';
import { type DatabaseEngine, INDEX_PLANS, QUEUE_SEARCH_PATH } from './engine.js';

const TERMINATE_MESSAGE = 'X'.charCodeAt(0);

/** Replaces the TCP socket that `pg` expects, and hands the wire protocol straight to PGlite. */
class EmbeddedSocket extends Duplex {
  constructor(private readonly postgres: EmbeddedPostgres) {
    super();
  }

  connect(): void {
    process.nextTick(() => this.emit('connect'));
  }

  setNoDelay = () => this;
  ref = () => this;
  unref = () => this;
  override _read = () => undefined;

  override _writev(writes: { chunk: Buffer }[], done: (error?: Error) => void): void {
    this.exchange(Buffer.concat(writes.map(({ chunk }) => chunk))).then(() => done(), done);
  }

  override _final(done: () => void): void {
    this.push(null);
    done();
  }

  private async exchange(request: Buffer): Promise<void> {
    // The one session outlives its clients.
    if (request[0] === TERMINATE_MESSAGE) return;
    const response = await this.postgres.exchange(request);
    if (response.length > 0) this.push(response);
  }
}

/**
 * Postgres in this process. It has one session, so everyone shares a pool of one connection: whoever holds it
 * holds the database. A query that is awaited inside a transaction must therefore use that transaction's client.
 */
export class EmbeddedEngine implements DatabaseEngine {
  private readonly onlyPool: pg.Pool;

  private constructor(private readonly postgres: EmbeddedPostgres) {
    this.onlyPool = new pg.Pool({
      max: 1,
      idleTimeoutMillis: 0,
      user: 'postgres',
      database: 'postgres',
      ssl: false,
      stream: () => new EmbeddedSocket(postgres),
      // The pool replaces a client after an error, and the new one must not find the old one's leftovers.
      // eslint-disable-next-line @typescript-eslint/no-misused-promises -- pg awaits it, though its types say void
      onConnect: async (client) => {
        await client.query('ROLLBACK');
        await client.query(`DEALLOCATE ALL; ${QUEUE_SEARCH_PATH}; ${INDEX_PLANS}`);
      },
    });
  }

  /** The caller must hold the lock on `dataDir`. */
  static async open(dataDir: string): Promise<EmbeddedEngine> {
    const folder = join(dataDir, 'postgres');
    // A first start that was killed leaves a folder that holds nothing yet and can never be opened.
    const unfinished = join(dataDir, 'postgres.unfinished');
    if (existsSync(unfinished) || !existsSync(folder)) {
      log.info(`Creating a database in ${dataDir}. Only the first start takes this long.`);
      writeFileSync(unfinished, '');
      rmSync(folder, { recursive: true, force: true });
    }
    const postgres = await EmbeddedPostgres.open(folder).catch((error: unknown) => {
      throw new SetupError(
        `The database in ${folder} cannot be opened: ${messageOf(error)}. Restore that folder from a backup, or move it away to start with an empty one.`,
      );
    });
    rmSync(unfinished, { force: true });
    return new EmbeddedEngine(postgres);
  }

  pool(): pg.Pool {
    return this.onlyPool;
  }

  async vacuum(): Promise<void> {
    await this.onlyPool.query('VACUUM ANALYZE');
    await this.onlyPool.query('CHECKPOINT');
  }

  async close(): Promise<void> {
    await this.onlyPool.end();
    await this.postgres.close();
  }
}
