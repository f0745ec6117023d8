import { Injectable } from '@nestjs/common';
import { Database } from '../../platform/index.js';

const BATCH = 200;

const removal = (name: string, selection: string) => ({
  name,
  text: `
    DELETE FROM godmode.channel_messages WHERE (tenant, channel, seq) IN (
      SELECT tenant, channel, seq FROM godmode.channel_messages WHERE ${selection} LIMIT ${BATCH})
    RETURNING seq`,
});

const EXPIRE = removal(
  'expire messages',
  "created_at < now() - $1::float8 * interval '1 ms' ORDER BY created_at",
);
const ERASE = removal('erase messages', 'tenant = $1 AND subject = $2');

/** Deletes old or erased messages. A channel keeps its `seq`, so readers' cursors stay valid and skip the gaps. */
@Injectable()
export class MessageCleaner {
  constructor(private readonly database: Database) {}

  /** Removes one batch of the oldest, and returns the count. */
  async expire(ageMs: number): Promise<number> {
    return (await this.database.run(EXPIRE, [ageMs])).length;
  }

  async erase(tenant: string, subject: string): Promise<number> {
    let count = 0;
    for (;;) {
      const removed = await this.database.run(ERASE, [tenant, subject]);
      if (removed.length === 0) return count;
      count += removed.length;
    }
  }
}
