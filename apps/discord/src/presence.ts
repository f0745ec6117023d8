import { LRUCache } from 'lru-cache';
import type { RoomConnection } from '#client';
import type { BridgeContext } from './bridge-context.js';

const PRESENCE_TTL_MS = 5 * 60_000;
const MAX_PEOPLE = 20;

/**
 * Discord does not say who is reading, so recent authors count as present in the room. Once the channel goes quiet,
 * timed rounds stop and cost nothing.
 */
export class Presence {
  private readonly connections = new LRUCache<string, RoomConnection>({
    max: MAX_PEOPLE,
    ttl: PRESENCE_TTL_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (connection) => connection.close(),
  });

  constructor(private readonly context: BridgeContext) {
    context.signal.addEventListener('abort', () => this.connections.clear());
  }

  async keep(username: string, cursor: number): Promise<void> {
    const { client, room } = this.context;
    if (!this.connections.get(username))
      this.connections.set(username, await client.rooms.connect(room, { username, cursor }));
  }
}
