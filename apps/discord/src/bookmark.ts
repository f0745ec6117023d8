import { ApiError } from '#client';
import { BOOKMARK_PREFIX, SetupError } from '#protocol';
import type { Room } from '#protocol/rooms';
import { persist } from './failures.js';
import type { Link } from './link.js';

export interface Place {
  /** Tells the room from an earlier one of the same name. */
  roomCreatedAt: string;
  /** The room's messages up to this one are in Discord. */
  seq: number;
  /** Discord's id of the last of those. */
  posted: string;
  /** The channel's messages up to this id are in the room. */
  heard: string;
}

/** How far the bridge has got in each direction. It is kept on the board, so the bridge needs no disk. */
export class Bookmark {
  private version?: number;

  private constructor(
    private readonly link: Link,
    readonly place: Place,
  ) {}

  /** A new bridge starts from the present, and copies neither side's past. */
  static async open(link: Link, room: Room): Promise<Bookmark> {
    const entry = await link.client.board.get<Place>(keyOf(link), { signal: link.signal });
    const place = entry?.value.roomCreatedAt === room.createdAt ? entry.value : await presentOf(link, room);
    const bookmark = new Bookmark(link, place);
    await bookmark.save();
    return bookmark;
  }

  /** Fails if another bridge has opened the bookmark since, so that of two the older one stops. */
  async save(): Promise<void> {
    const { client, signal, channel } = this.link;
    try {
      const options = { ifVersion: this.version, signal };
      this.version = (await client.board.put(keyOf(this.link), { ...this.place }, options)).version;
    } catch (error) {
      if (!(error instanceof ApiError && error.code === 'precondition_failed')) throw error;
      throw new SetupError(`Another bridge has taken over #${channel.name}. Run only one for a channel.`);
    }
  }
}

const keyOf = ({ channel, room }: Link) => `${BOOKMARK_PREFIX}${channel.id}.${room}`;

async function presentOf({ channel, signal }: Link, room: Room): Promise<Place> {
  const latest = await persist(() => channel.messages.fetch({ limit: 1 }), signal);
  const id = latest.first()?.id ?? channel.id;
  return { roomCreatedAt: room.createdAt, seq: room.seq, posted: id, heard: id };
}
