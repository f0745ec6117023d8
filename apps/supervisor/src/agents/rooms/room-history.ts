import { Injectable } from '@nestjs/common';
import type { ChannelMessage, Page, RoomMessage } from '#protocol';
import { MessageStore } from '../channels/index.js';
import { channelOf, type RoomRef } from './room.js';

/** The data of a message on a room's channel. */
export interface RoomMessageBody extends Pick<
  RoomMessage,
  'room' | 'role' | 'sender' | 'agent' | 'content' | 'clientId'
> {
  subject?: string;
  /** The task that posted it, if any. */
  taskId?: string;
}

export type StoredRoomMessage = RoomMessageBody & RoomMessage;

const EXPORT_PAGE = 500;

export function toStoredMessage({ id, seq, data, createdAt }: ChannelMessage): StoredRoomMessage {
  return { ...(data as RoomMessageBody), id, seq, createdAt };
}

/** Leaves out the subject and the task, which the room's members may not see. */
export function toPublicMessage(message: StoredRoomMessage): RoomMessage {
  const { id, room, seq, role, sender, agent, content, clientId, createdAt } = message;
  return { id, room, seq, role, sender, agent, content, clientId, createdAt };
}

const toStoredPage = ({ items, next }: Page<ChannelMessage>) => ({ items: items.map(toStoredMessage), next });

/** A room's history is its channel, so there is one copy to order, encrypt, expire and erase. */
@Injectable()
export class RoomHistory {
  constructor(private readonly messages: MessageStore) {}

  async after(room: RoomRef, cursor: number, limit: number): Promise<Page<StoredRoomMessage>> {
    return toStoredPage(await this.messages.after(channelOf(room), cursor, limit));
  }

  /** Newest first. */
  async before(room: RoomRef, cursor: number, limit: number): Promise<Page<StoredRoomMessage>> {
    return toStoredPage(await this.messages.before(channelOf(room), cursor, limit));
  }

  /** The last messages up to and including `upTo`, oldest first. */
  async latest(room: RoomRef, upTo: number, limit: number): Promise<StoredRoomMessage[]> {
    return (await this.before(room, upTo + 1, limit)).items.reverse();
  }

  async *asJsonLines(room: RoomRef): AsyncGenerator<string> {
    for (let cursor: string | null = '0'; cursor !== null;) {
      const { items, next }: Page<StoredRoomMessage> = await this.after(room, Number(cursor), EXPORT_PAGE);
      yield items.map((message) => `${JSON.stringify(toPublicMessage(message))}\n`).join('');
      cursor = next;
    }
  }
}
