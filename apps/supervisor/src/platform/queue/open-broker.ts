import type { Settings } from '#settings';
import type { Database } from '../storage/index.js';
import type { Broker } from './broker.js';
import { PostgresBroker } from './postgres-broker.js';
import { RedisBroker } from './redis-broker.js';

export async function openBroker({ redisUrl, databaseUrl }: Settings, database: Database): Promise<Broker> {
  const broker = redisUrl
    ? new RedisBroker(redisUrl, database.installationId)
    : new PostgresBroker(database, databaseUrl);
  await broker.connect();
  return broker;
}
