import { Injectable } from '@nestjs/common';
import { Database, type ErasurePass, type Subject, type SubjectData } from '../../platform/index.js';

// Without its scribe, a summary that is being written is dropped too.
const CLEAR =
  'UPDATE godmode.rooms room SET summary = NULL, minds = NULL, scribe_id = NULL, revision = revision + 1';

const LINES = "godmode.channel_messages WHERE tenant = room.tenant AND channel = 'rooms.' || room.name";

const OF_SUBJECT = {
  name: 'clear the rooms of a subject',
  text: `${CLEAR} WHERE tenant = $1 AND EXISTS (SELECT FROM ${LINES} AND subject = $2) RETURNING id`,
};

const BY_IDS = { name: 'clear rooms', text: `${CLEAR} WHERE id = ANY ($1) RETURNING id` };

const OF_EMPTY_ROOMS = {
  name: 'clear the rooms that have no lines',
  text: `${CLEAR} WHERE (summary IS NOT NULL OR minds IS NOT NULL) AND NOT EXISTS (SELECT FROM ${LINES})`,
};

/** Clears what rooms have drawn from their lines: the summary, and the personas' moods and goals. */
@Injectable()
export class RoomSummaryCleanup implements SubjectData {
  readonly stage = 'drawn from messages';

  constructor(private readonly database: Database) {}

  /** Of the rooms that hold a line about the subject. Until those lines are gone, a room can sum them up again. */
  async erase({ tenant, subject }: Subject): Promise<ErasurePass> {
    const rooms = await this.database.run<{ id: string }>(OF_SUBJECT, [tenant, subject]);
    const again = async () => (await this.database.run(BY_IDS, [rooms.map(({ id }) => id)])).length;
    return { count: rooms.length, again };
  }

  async clearWhereNoLineIsLeft(): Promise<void> {
    await this.database.run(OF_EMPTY_ROOMS);
  }
}
