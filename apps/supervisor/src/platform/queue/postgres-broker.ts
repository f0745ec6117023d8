import { setTimeout as sleep } from 'node:timers/promises';
import { type BackendFactory, PostgresConnection, PostgresQueueBackend, type QueueOptions } from 'bullmq';
import pg from 'pg';
import { SetupError } from '#protocol';
import { messageOf } from '#util/text';
import type { Database } from '../storage/index.js';
import type { Broker } from './broker.js';
import { BulkJobs } from './bulk-jobs.js';
import type { JobQueue, JobWorker } from './jobs.js';

const CHANNEL = 'godmode_hints';
const RELISTEN_MS = 500;

/** Polls for jobs. LISTEN would hold a connection permanently, and the embedded database has only one. */
class SleepingBackend extends PostgresQueueBackend {
  override async waitForJob(seconds: number): Promise<null> {
    await sleep(seconds * 1000, undefined, { ref: false });
    return null;
  }
}

export class PostgresBroker implements Broker {
  // BullMQ insists on the option, but each backend is given the one connection below.
  readonly options: QueueOptions = { connection: {} };
  private readonly connection: PostgresConnection;
  private listener?: pg.Client;
  private closed = false;

  /** Without a `url` the database is embedded, so there is no other replica to tell. */
  constructor(
    private readonly database: Database,
    private readonly url: string | undefined,
  ) {
    this.connection = new PostgresConnection(database.pool);
  }

  async connect(): Promise<void> {
    try {
      await this.connection.waitUntilReady();
    } catch (error) {
      throw new SetupError(`The queue's tables are not ready: ${messageOf(error)}. Run \`godmode migrate\`.`);
    }
  }

  readonly backend: BackendFactory = (name, options) =>
    new SleepingBackend(this.connection, name, { ...options, connection: this.database.pool }, false);

  bulkJobsOf(queue: JobQueue, worker: JobWorker): BulkJobs {
    return new BulkJobs(queue, worker);
  }

  isUp(): boolean {
    return true;
  }

  probe(): Promise<boolean> {
    return this.database.probe();
  }

  async publish(text: string): Promise<void> {
    if (this.url) await this.database.pool.query('SELECT pg_notify($1, $2)', [CHANNEL, text]);
  }

  subscribe(listener: (text: string) => void): void {
    if (this.url) void this.listen(listener);
  }

  async close(): Promise<void> {
    this.closed = true;
    await this.listener?.end();
  }

  private async listen(listener: (text: string) => void): Promise<void> {
    while (!this.closed) {
      const client = new pg.Client({
        connectionString: this.url,
        application_name: 'godmode',
        keepAlive: true,
      });
      this.listener = client;
      client.on('error', () => undefined);
      client.on('notification', ({ payload }) => listener(payload ?? ''));
      const ended = new Promise((resolve) => client.once('end', resolve));
      try {
        await client.connect();
        await client.query(`LISTEN ${CHANNEL}`);
        await ended;
      } catch {
        // Polls cover for the hints that are missed until the next try.
        void client.end();
      }
      await sleep(RELISTEN_MS, undefined, { ref: false });
    }
  }
}
