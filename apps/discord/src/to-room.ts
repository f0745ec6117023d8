import type { Message } from 'discord.js';
import pLimit from 'p-limit';
import { ApiError } from '#client';
import { LIMITS } from '#protocol';
import { log } from '#telemetry';
import { shorten } from '#util/text';
import type { Place } from './bookmark.js';
import { channelAfter, isAfter, type Link, originOf, roomAfter } from './link.js';
import { nameInRoom } from './names.js';
import type { Presence } from './presence.js';

/** Mentions become names, and attachments their addresses. */
function textOf({ cleanContent, attachments }: Message): string {
  const lines = [cleanContent, ...attachments.map(({ url }) => url)];
  return shorten(lines.join('\n').trim(), LIMITS.chatChars);
}

/** A message from the history does not say what its author is called in this server. */
async function nameOf({ member, guild, author }: Message<true>): Promise<string> {
  const found = member ?? (await guild.members.fetch(author.id).catch(() => undefined));
  return nameInRoom((found ?? author).displayName);
}

const isInvalid = (error: unknown) => error instanceof ApiError && error.code === 'invalid_request';

/** Copies what people write in the channel into the room, one line at a time. */
export class ToRoom {
  private readonly inTurn = pLimit(1);
  /** The history has been read up to this id. The gateway may still bring some of those messages. */
  private readUpTo: string;

  private constructor(
    private readonly link: Link,
    private readonly place: Place,
    private readonly presence: Presence,
    /** The `clientId`s of lines that the room took after the bookmark was last saved. */
    private readonly taken: Set<string>,
  ) {
    this.readUpTo = place.heard;
  }

  static async open(link: Link, place: Place, presence: Presence): Promise<ToRoom> {
    // The room drops a repeat only under the same name, and an author may have changed theirs.
    const taken = new Set<string>();
    for await (const { clientId } of roomAfter(link, place.seq)) {
      if (clientId?.startsWith(originOf(link))) taken.add(clientId);
    }
    return new ToRoom(link, place, presence, taken);
  }

  /** Reads what was written while the bridge had no session with the gateway. */
  catchUp(): Promise<void> {
    return this.inTurn(async () => {
      for await (const message of channelAfter(this.link, this.place.heard)) await this.copy(message);
      this.readUpTo = this.place.heard;
    });
  }

  hear(message: Message<true>): Promise<void> {
    return this.inTurn(async () => {
      if (isAfter(message.id, this.readUpTo)) await this.copy(message);
    });
  }

  private async copy(message: Message<true>): Promise<void> {
    // Only people are heard, so that the bridge answers neither itself nor a bot that would answer back.
    const isPerson = !message.author.bot && !message.webhookId && !message.system;
    const clientId = originOf(this.link) + message.id;
    const content = textOf(message);
    if (isPerson && content && !this.taken.has(clientId)) await this.post(message, { clientId, content });
    if (isAfter(message.id, this.place.heard)) this.place.heard = message.id;
  }

  private async post(message: Message<true>, line: { clientId: string; content: string }): Promise<void> {
    const { client, room, signal } = this.link;
    const { id } = message.author;
    // The room refuses a name that a persona has.
    for (const username of [await nameOf(message), `Member ${id.slice(-4)}`]) {
      try {
        const { seq } = await client.rooms.post(
          room,
          { ...line, username, subject: `discord:${id}` },
          { signal },
        );
        return await this.presence.keep(username, seq);
      } catch (error) {
        if (!isInvalid(error)) throw error;
      }
    }
    log.warn({ message: message.id }, 'The room refused a line');
  }
}
