import { Injectable } from '@nestjs/common';
import type { ChannelMessage, Page, RoomMessage } from '#protocol';
import { MessageStore } from '../channels/index.js';
import { channelOf, type RoomRef } from './room.js';

/** The data of a message on a room's channel. */
export interface Line extends Pick<
  RoomMessage,
  'room' | 'role' | 'sender' | 'agent' | 'content' | 'clientId'
> {
  subject?: string;
  /** Of the task that posted it. */
  taskId?: string;
}

export type StoredLine = Line & RoomMessage;

const EXPORT_PAGE = 500;

export function storedLineOf({ id, seq, data, createdAt }: ChannelMessage): StoredLine {
  return { ...(data as Line), id, seq, createdAt };
}

/** What everybody in the room may see of it. */
export function toMessage(line: StoredLine): RoomMessage {
  const { id, room, seq, role, sender, agent, content, clientId, createdAt } = line;
  return { id, room, seq, role, sender, agent, content, clientId, createdAt };
}

const linesIn = ({ items, next }: Page<ChannelMessage>) => ({ items: items.map(storedLineOf), next });

/** A room's history is its channel, so there is one copy to order, encrypt, expire and erase. */
@Injectable()
export class History {
  constructor(private readonly messages: MessageStore) {}

  async after(room: RoomRef, cursor: number, limit: number): Promise<Page<StoredLine>> {
    return linesIn(await this.messages.after(channelOf(room), cursor, limit));
  }

  /** Newest first. */
  async before(room: RoomRef, cursor: number, limit: number): Promise<Page<StoredLine>> {
    return linesIn(await this.messages.before(channelOf(room), cursor, limit));
  }

  /** The last ones up to and with `upTo`, oldest first. */
  async latest(room: RoomRef, upTo: number, limit: number): Promise<StoredLine[]> {
    return (await this.before(room, upTo + 1, limit)).items.reverse();
  }

  async *asJsonLines(room: RoomRef): AsyncGenerator<string> {
    for (let cursor: string | null = '0'; cursor !== null;) {
      const { items, next }: Page<StoredLine> = await this.after(room, Number(cursor), EXPORT_PAGE);
      yield items.map((line) => `${JSON.stringify(toMessage(line))}\n`).join('');
      cursor = next;
    }
  }
}
