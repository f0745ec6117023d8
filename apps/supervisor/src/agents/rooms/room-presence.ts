import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { Batcher, batchStatement, Codec, Database, type EncryptedColumn } from '../../platform/index.js';

export const RENEW_PRESENCE_MS = 4000;

interface Entry {
  roomId: string;
  replica: string;
  names: Buffer;
}

const RENEW = {
  name: 'renew presence',
  text: `
    INSERT INTO godmode.room_presence VALUES ($1, $2, $3, now() + interval '${3 * RENEW_PRESENCE_MS} ms')
    ON CONFLICT (room_id, replica) DO UPDATE SET names = $3, expires_at = excluded.expires_at`,
};

// Also deletes the expired rows of dead replicas.
const LEAVE = {
  name: 'end presence',
  text: 'DELETE FROM godmode.room_presence WHERE (room_id = $1 AND replica = $2) OR expires_at < now()',
};

const PRESENT = batchStatement<string>(
  'presence in rooms',
  { room_id: ['uuid', (id) => id] },
  (given) => `
    SELECT n, room_id AS "roomId", replica, names
    FROM ${given} JOIN godmode.room_presence USING (room_id) WHERE expires_at > now()`,
);

const ownerOf = ({ roomId }: Pick<Entry, 'roomId'>) => `presence ${roomId}`;

export const ENCRYPTED_PRESENCE: EncryptedColumn<Entry> = {
  key: ['room_id', 'replica'],
  select: 'room_id AS "roomId"',
  ownerOf,
};

/** Who is in each room, over all replicas. A dead replica's entries expire with its lease. */
@Injectable()
export class RoomPresence {
  private readonly replica = randomUUID();
  private readonly reading = new Batcher((ids: string[]) =>
    this.database.runGrouped<string, Entry>(PRESENT, ids),
  );
  private readonly writing = new Batcher(async (updates: [roomId: string, names: () => string[]][]) => {
    for (const [roomId, names] of new Map(updates)) await this.write(roomId, names());
    return [];
  });

  constructor(
    private readonly database: Database,
    private readonly codec: Codec,
  ) {}

  /** Sorted by name. A person with several sockets counts once. */
  async in(roomId: string): Promise<string[]> {
    const entries = await this.reading.add(roomId);
    const names = entries.flatMap(
      (entry) => JSON.parse(this.codec.decrypt(entry.names, ownerOf(entry))) as string[],
    );
    return [...new Set(names)].sort();
  }

  /** Stores this replica's people. Concurrent updates share one write, which calls `names` as it starts. */
  update(roomId: string, names: () => string[]): Promise<void> {
    return this.writing.add([roomId, names]);
  }

  private async write(roomId: string, names: string[]): Promise<void> {
    const key = [roomId, this.replica];
    if (names.length === 0) await this.database.run(LEAVE, key);
    else
      await this.database.run(RENEW, [
        ...key,
        this.codec.encrypt(JSON.stringify(names), ownerOf({ roomId })),
      ]);
  }
}
