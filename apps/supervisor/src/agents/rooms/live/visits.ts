import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { Injectable } from '@nestjs/common';
import { LIMITS, Refusal, type RoomFrameIn, type RoomFrameOut, type RoomSocketQuery } from '#protocol';
import { assertAccess, type Caller, credentialOf } from '../../../access/index.js';
import { isUnavailable, TokenBuckets } from '../../../platform/index.js';
import { Cast } from '../cast.js';
import { History } from '../history.js';
import { Posting, usernameOf } from '../posting.js';
import type { RoomRef, StoredRoom } from '../room.js';
import { RoomStore } from '../room-store.js';
import { RoomViews } from '../room-views.js';
import { Audiences } from './audiences.js';
import { clientIdIn, decode, encode, frameOf, messageData, signsOf, statusData } from './frames.js';
import type { Seat } from './seat.js';

const WELCOME_MESSAGES = 100;
const FRAME_RATE = { perSecond: LIMITS.roomFramesPerSecond, burst: 2 * LIMITS.roomFramesPerSecond };

export interface Visitor extends RoomSocketQuery {
  caller: Caller;
  room: RoomRef;
}

type Guest = Visitor & { username: string };

/** A socket's stay in a room, from its welcome to its last frame. */
@Injectable()
export class Visits {
  private readonly rates = new TokenBuckets();

  constructor(
    private readonly store: RoomStore,
    private readonly views: RoomViews,
    private readonly history: History,
    private readonly cast: Cast,
    private readonly posting: Posting,
    private readonly audiences: Audiences,
  ) {}

  /** It throws if the visitor cannot be let in. */
  async host(seat: Seat, visitor: Visitor): Promise<void> {
    const guest = { ...visitor, username: visitor.username ?? usernameOf(visitor.caller) };
    const room = await this.store.get(guest.room);
    this.cast.assertFree(room, guest.username);
    if ((guest.cursor ?? 0) > room.seq) {
      throw new Refusal('invalid_request', `cursor: the latest message is ${room.seq}, not ${guest.cursor}`);
    }
    if (guest.present) seat.person = guest.username;
    try {
      await this.welcome(seat, guest, room);
      await this.listen(seat, guest);
    } finally {
      await this.audiences.leave(room, seat);
    }
  }

  private async welcome(seat: Seat, { username, cursor }: Guest, room: StoredRoom): Promise<void> {
    const audience = await this.audiences.join(room, seat);
    const [status, lines] = await Promise.all([
      this.views.statusOf(room),
      cursor === undefined
        ? this.history.latest(room, room.seq, WELCOME_MESSAGES)
        : this.history.after(room, cursor, WELCOME_MESSAGES).then(({ items }) => items),
    ]);
    seat.cursor = lines.at(-1)?.seq ?? cursor ?? room.seq;
    const history = lines.map(messageData);
    const data = {
      user_id: randomUUID(),
      username,
      history,
      cursor: seat.cursor,
      status: statusData(status),
    };
    await seat.sendInTurn({ type: 'welcome', data });
    seat.signs = signsOf(status);
    await audience.catchUp(seat);
  }

  /** One frame at a time, so that a person's lines keep their order. */
  private async listen(seat: Seat, guest: Guest): Promise<void> {
    const sender = JSON.stringify([credentialOf(guest.caller), guest.room, guest.username]);
    for await (const data of seat.frames()) {
      while (!this.rates.take(sender, FRAME_RATE)) await sleep(1000 / FRAME_RATE.perSecond);
      if (seat.isDropped) return;
      let value: unknown;
      try {
        value = decode(data);
        const answer = await this.answer(guest, frameOf(value));
        if (answer) seat.send(encode(answer));
      } catch (error) {
        // A client sends its lines again, in order, when it has reconnected.
        if (isUnavailable(error)) throw error;
        seat.complain(error, clientIdIn(value));
      }
    }
  }

  private async answer(guest: Guest, frame: RoomFrameIn): Promise<RoomFrameOut | undefined> {
    if (frame.type === 'ping') return { type: 'pong' };
    const room = await this.store.get(guest.room);
    if (frame.type === 'status') return { type: 'status', data: statusData(await this.views.statusOf(room)) };

    const { caller, username, subject } = guest;
    const { content, client_id: clientId } = frame;
    assertAccess(caller, 'submit', { admits: ['room'] });
    const sender = { tenant: room.tenant, from: caller.name };
    const { seq } = await this.posting.post(room, sender, { content, username, clientId, subject });
    return clientId === undefined ? undefined : { type: 'ack', data: { client_id: clientId, seq } };
  }
}
