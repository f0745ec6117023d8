import { RESTJSONErrorCodes } from 'discord.js';
import { SYSTEM_SENDER } from '#protocol/room-names';
import type { RoomMessage } from '#protocol/rooms';
import { log } from '#telemetry';
import type { Bookmark } from './bookmark.js';
import { isRefusal } from './failures.js';
import { type Link, originOf, roomAfter } from './link.js';
import { nameInDiscord } from './names.js';
import { Poster } from './poster.js';
import { split } from './split.js';

/** Copies the room into the channel. It reads the room's history, so it holds no backlog while Discord is slow. */
export class ToDiscord {
  private readonly poster: Poster;
  private isBehind = false;
  private isCopying = false;

  constructor(
    private readonly link: Link,
    private readonly bookmark: Bookmark,
  ) {
    this.poster = new Poster(link);
  }

  async catchUp(): Promise<void> {
    this.isBehind = true;
    if (this.isCopying) return;
    this.isCopying = true;
    while (this.isBehind) {
      this.isBehind = false;
      for await (const message of roomAfter(this.link, this.bookmark.place.seq)) await this.copy(message);
      await this.bookmark.save();
    }
    this.isCopying = false;
  }

  private async copy(message: RoomMessage): Promise<void> {
    const { place } = this.bookmark;
    if (!message.clientId?.startsWith(originOf(this.link))) {
      // A bridge that has been replaced finds out here, before it posts.
      await this.bookmark.save();
      place.posted = await this.postParts(message, place.posted);
    }
    place.seq = message.seq;
  }

  private async postParts(message: RoomMessage, after: string): Promise<string> {
    const username = nameInDiscord(message);
    let last = after;
    try {
      for (const content of split(message.content))
        last = await this.poster.post({ username, content }, last);
      return last;
    } catch (error) {
      // Such as by a server's moderation rules. It must not hold up the lines behind it.
      if (!isRefusal(error, 400) || error.code === RESTJSONErrorCodes.MaximumNumberOfWebhooksReached)
        throw error;
      log.warn({ seq: message.seq, code: error.code }, 'Discord refused a line');
      const content = `Discord refused line ${message.seq} of the room (error ${error.code}).`;
      return this.poster.post({ username: SYSTEM_SENDER, content }, last);
    }
  }
}
