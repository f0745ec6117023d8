import { LRUCache } from 'lru-cache';
import type { RoomConnection } from '#client';
import type { Link } from './link.js';

const STAY_MS = 5 * 60_000;
const MOST_PEOPLE = 20;

/**
 * Discord does not say who is reading. So whoever wrote lately has a place in the room, and timed rounds stop, and
 * cost nothing, once the channel has gone quiet.
 */
export class Presence {
  private readonly places = new LRUCache<string, RoomConnection>({
    max: MOST_PEOPLE,
    ttl: STAY_MS,
    ttlAutopurge: true,
    updateAgeOnGet: true,
    dispose: (connection) => connection.close(),
  });

  constructor(private readonly link: Link) {
    link.signal.addEventListener('abort', () => this.places.clear());
  }

  async keep(username: string, cursor: number): Promise<void> {
    const { client, room } = this.link;
    if (!this.places.get(username))
      this.places.set(username, await client.rooms.connect(room, { username, cursor }));
  }
}
