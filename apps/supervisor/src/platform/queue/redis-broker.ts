import { type BackendFactory, createRedisBackend, type QueueOptions } from 'bullmq';
import { Redis } from 'ioredis';
import { withoutPassword } from '#settings';
import { log } from '#telemetry';
import { describeConnectionError } from '#util/connection-error';
import { messageOf } from '#util/text';
import type { Broker } from './broker.js';
import type { JobQueue, JobWorker } from './jobs.js';
import { BULK_SCRIPTS, RedisBulkJobs } from './redis-bulk-jobs.js';

const SOCKET_TIMEOUT_MS = 3000;
const retryStrategy = (tries: number) => Math.min(tries * 50, 500);

/** Sends the commands of one event loop tick in one write. Jobs are promoted, failed and removed by the hundred, a call for each. */
class CorkedRedis extends Redis {
  override sendCommand(...call: Parameters<Redis['sendCommand']>): unknown {
    if (this.status === 'ready' && this.stream.writableCorked === 0) {
      const { stream } = this;
      stream.cork();
      process.nextTick(() => stream.uncork());
    }
    return super.sendCommand(...call);
  }
}

export class RedisBroker implements Broker {
  readonly options: QueueOptions;
  private readonly redis: Redis;
  private readonly subscriber: Redis;
  private readonly channel: string;
  private refusesWrites = false;

  constructor(
    private readonly url: string,
    installationId: string,
  ) {
    // Commands fail at once while Redis is down. Postgres has the tasks, and the QueueReconciler enqueues them later.
    this.redis = new CorkedRedis(url, {
      scripts: BULK_SCRIPTS,
      retryStrategy,
      lazyConnect: true,
      enableOfflineQueue: false,
      maxRetriesPerRequest: 0,
      socketTimeout: SOCKET_TIMEOUT_MS,
    });
    // Every open queue listens to this one client.
    this.redis.setMaxListeners(0);
    this.subscriber = new Redis(url, { retryStrategy, maxRetriesPerRequest: null, keepAlive: 10_000 });
    this.subscriber.on('error', () => undefined);
    this.reportOutages();

    // With the database's own id in every key, two installations can share a Redis.
    const prefix = `godmode-${installationId.slice(0, 8)}`;
    this.channel = `${prefix}:hints`;
    // BullMQ checks the version once for each queue and never recovers if that fails, as it would in an outage.
    this.options = { connection: this.redis, prefix, skipWaitingForReady: true, skipVersionCheck: true };
  }

  /** A supervisor starts without Redis too, since it can accept tasks meanwhile. */
  async connect(): Promise<void> {
    await this.redis.connect().catch(() => undefined);
  }

  readonly backend: BackendFactory = (name, options, needs) => {
    if (!needs?.withBlockingConnection) return createRedisBackend(name, options);
    // A Worker that blocks must wait out an outage, which the shared client is set up not to do.
    const connection = { url: this.url, retryStrategy };
    return createRedisBackend(name, { ...options, connection }, needs);
  };

  bulkJobsOf(queue: JobQueue, worker: JobWorker): RedisBulkJobs {
    return new RedisBulkJobs(queue, worker, this.redis);
  }

  isUp(): boolean {
    return this.redis.status === 'ready' && !this.refusesWrites;
  }

  /** By a write, since a Redis that is full or read-only still answers a ping. */
  async probe(): Promise<boolean> {
    try {
      await this.redis.set(`${this.channel}:probe`, '', 'EX', 60);
      this.refusesWrites = false;
      return true;
    } catch (error) {
      if (this.isUp())
        log.warn(`Redis takes no writes: ${messageOf(error)} Tasks are accepted, and run once it does.`);
      this.refusesWrites = this.redis.status === 'ready';
      return false;
    }
  }

  async publish(text: string): Promise<void> {
    await this.redis.publish(this.channel, text);
  }

  subscribe(listener: (text: string) => void): void {
    this.subscriber.on('message', (_channel, text) => listener(text));
    this.subscriber.subscribe(this.channel).catch(() => undefined);
  }

  close(): Promise<void> {
    this.redis.disconnect();
    this.subscriber.disconnect();
    return Promise.resolve();
  }

  private reportOutages(): void {
    let down = false;
    this.redis.on('error', (error) => {
      if (down) return;
      down = true;
      const address = withoutPassword(this.url);
      log.warn(
        `Cannot use Redis at ${address}: ${describeConnectionError(error)}. Tasks are accepted, and run once it is back.`,
      );
    });
    this.redis.on('ready', () => {
      if (down) log.info('Redis is back');
      down = false;
    });
  }
}
