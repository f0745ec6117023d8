import { Injectable } from '@nestjs/common';
import { Database, type ErasurePass, type Subject, type SubjectData } from '../../platform/index.js';

// Clearing `scribe_id`, the summary task's id, also discards a summary that is being written.
const CLEAR =
  'UPDATE godmode.rooms room SET summary = NULL, minds = NULL, scribe_id = NULL, revision = revision + 1';

const MESSAGES = "godmode.channel_messages WHERE tenant = room.tenant AND channel = 'rooms.' || room.name";

const OF_SUBJECT = {
  name: 'clear the rooms of a subject',
  text: `${CLEAR} WHERE tenant = $1 AND EXISTS (SELECT FROM ${MESSAGES} AND subject = $2) RETURNING id`,
};

const BY_IDS = { name: 'clear rooms', text: `${CLEAR} WHERE id = ANY ($1) RETURNING id` };

const OF_EMPTY_ROOMS = {
  name: 'clear the rooms that have no messages',
  text: `${CLEAR} WHERE (summary IS NOT NULL OR minds IS NOT NULL) AND NOT EXISTS (SELECT FROM ${MESSAGES})`,
};

/** Clears what rooms have derived from their messages: the summary, and the personas' moods and goals. */
@Injectable()
export class RoomSummaryCleanup implements SubjectData {
  readonly stage = 'drawn from messages';

  constructor(private readonly database: Database) {}

  /**
   * Clears the rooms with a message about the subject. It runs again later, since until those are gone a room can
   * summarise them anew.
   */
  async erase({ tenant, subject }: Subject): Promise<ErasurePass> {
    const rooms = await this.database.run<{ id: string }>(OF_SUBJECT, [tenant, subject]);
    const again = async () => (await this.database.run(BY_IDS, [rooms.map(({ id }) => id)])).length;
    return { count: rooms.length, again };
  }

  async clearWhereNoMessageIsLeft(): Promise<void> {
    await this.database.run(OF_EMPTY_ROOMS);
  }
}
