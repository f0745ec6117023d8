import { Injectable } from '@nestjs/common';
import { type ChannelMessage, Refusal, roomChannel, type RoomPost, usernameSchema } from '#protocol';
import type { Caller } from '../../access/index.js';
import { Codec } from '../../platform/index.js';
import { Publisher, type Sender } from '../channels/index.js';
import { Cast } from './cast.js';
import type { Line } from './history.js';
import type { StoredRoom } from './room.js';
import { Conductor } from './rounds/conductor.js';

type Speaker = Pick<Line, 'role' | 'sender' | 'agent'>;

/** A key's name is freer than a person's may be. */
export const usernameOf = (key: Pick<Caller, 'name'>) => usernameSchema.safeParse(key.name).data ?? 'Guest';

/** Stores what people and agents say. Once it has answered, the line has its place, and its round will come. */
@Injectable()
export class Posting {
  constructor(
    private readonly cast: Cast,
    private readonly publisher: Publisher,
    private readonly conductor: Conductor,
    private readonly codec: Codec,
  ) {}

  async post(room: StoredRoom, sender: Sender, post: RoomPost): Promise<ChannelMessage> {
    const { origin } = sender;
    const { content, clientId = null, subject = origin?.subject ?? undefined } = post;
    const speaker = this.speakerOf(room, sender, post.username);
    this.cast.assertFree(room, speaker.sender, origin?.agent);

    const line: Line = { room: room.name, ...speaker, content, clientId, subject, taskId: origin?.id };
    const repeat = clientId ?? sender.idempotencyKey;
    // Hashed, since the key is stored as it is and the name is a person's.
    const idempotencyKey = repeat && this.codec.sign('room line', JSON.stringify([room.id, speaker, repeat]));
    const publication = {
      ...this.publisher.prepare({ ...sender, subject, idempotencyKey }, roomChannel(room.name), line),
      // The first stands, even if its sender has edited it since.
      isComputed: true,
    };
    const stored = await this.publisher.submit(publication);
    this.conductor.wake(room);
    return stored;
  }

  private speakerOf(room: StoredRoom, { origin, from }: Sender, username: string | undefined): Speaker {
    if (!origin) return { role: 'user', sender: username ?? usernameOf({ name: from }), agent: null };
    if (username !== undefined) {
      throw new Refusal('invalid_request', 'username: an agent speaks under its own name only');
    }
    const persona = this.cast.of(room).find(({ agent }) => agent === origin.agent);
    return { role: 'assistant', sender: persona?.name ?? origin.agent, agent: origin.agent };
  }
}
