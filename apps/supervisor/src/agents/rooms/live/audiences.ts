import { Injectable } from '@nestjs/common';
import { Duties, type Duty, Hints, Watchers } from '../../../platform/index.js';
import { ChannelWatchers, keyOf } from '../../channels/index.js';
import { History } from '../history.js';
import { RoomPresence, RENEW_PRESENCE_MS } from '../room-presence.js';
import { channelOf, noSuchRoom, type StoredRoom } from '../room.js';
import { RoomStore } from '../room-store.js';
import { RoomViews } from '../room-views.js';
import { Conductor } from '../rounds/conductor.js';
import { Audience } from './audience.js';
import type { Seat } from './seat.js';

/** The rooms that have sockets on this replica. */
@Injectable()
export class Audiences implements Duty {
  private readonly byRoom = new Map<string, Audience>();
  private readonly changes = new Watchers();

  constructor(
    private readonly store: RoomStore,
    private readonly views: RoomViews,
    private readonly history: History,
    private readonly presence: RoomPresence,
    private readonly conductor: Conductor,
    private readonly channels: ChannelWatchers,
    private readonly hints: Hints,
    duties: Duties,
  ) {
    hints.on('room', (id) => this.changes.wake(id));
    duties.every(RENEW_PRESENCE_MS, this);
  }

  async tick(): Promise<void> {
    const peopled = [...this.byRoom.values()].filter(({ people }) => people.length > 0);
    await Promise.all(peopled.map((audience) => this.reportPresence(audience)));
  }

  /** It must be followed by `leave`, even if it fails. */
  async join(room: StoredRoom, seat: Seat): Promise<Audience> {
    const audience = this.byRoom.get(room.id) ?? this.open(room);
    audience.seats.add(seat);
    if (seat.person) await this.reportPresence(audience);
    return audience;
  }

  async leave({ id }: StoredRoom, seat: Seat): Promise<void> {
    const audience = this.byRoom.get(id);
    if (!audience?.seats.delete(seat)) return;
    if (audience.seats.size === 0) {
      audience.close();
      this.byRoom.delete(id);
    }
    // If this fails, the next renewal or the end of the lease mends it.
    if (seat.person) await this.reportPresence(audience).catch(() => undefined);
  }

  private open({ id, tenant, name, seq }: StoredRoom): Audience {
    const room = { id, tenant, name };
    const audience: Audience = new Audience(room, seq, {
      history: this.history,
      messages: this.channels.watch(keyOf(channelOf(room))),
      changes: this.changes.watch(id),
      readStatus: async () => {
        const current = await this.store.find(room);
        return current?.id === id ? this.views.statusOf(current) : undefined;
      },
      onGone() {
        for (const seat of audience.seats) seat.refuse(noSuchRoom(room));
      },
    });
    this.byRoom.set(id, audience);
    return audience;
  }

  private async reportPresence({ room }: Audience): Promise<void> {
    await this.presence.update(room.id, () => this.byRoom.get(room.id)?.people ?? []);
    this.hints.send('room', room.id);
    // Its timed rounds may have stopped for want of company.
    this.conductor.wake(room);
  }
}
