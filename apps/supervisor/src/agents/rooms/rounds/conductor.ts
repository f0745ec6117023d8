import { type BeforeApplicationShutdown, Injectable } from '@nestjs/common';
import { log } from '#telemetry';
import { EndWatchers } from '../../../engine/index.js';
import { Catalog } from '../../../fleet/index.js';
import { Duties, type Duty, isUnavailable, Watchers } from '../../../platform/index.js';
import { keyOf } from '../../channels/index.js';
import { channelOf, type RoomRef } from '../room.js';
import { RoomStore } from '../room-store.js';
import { KEEP_LOOKING } from './beat.js';
import { Beats } from './beats.js';

const POLL_MS = 500;
/** A room that has nothing to do for longer than this is let go, until a poll finds it again. */
const HORIZON_MS = 2 * POLL_MS;

/** Keeps each busy room moving. Every replica may conduct every room, so there is no leader to lose. */
@Injectable()
export class Conductor implements Duty, BeforeApplicationShutdown {
  private readonly conducting = new Map<string, Promise<void>>();
  private readonly wakeUps = new Watchers();

  constructor(
    private readonly store: RoomStore,
    private readonly beats: Beats,
    private readonly ends: EndWatchers,
    private readonly catalog: Catalog,
    duties: Duties,
  ) {
    duties.every(POLL_MS, this, { ifAny: 'SELECT FROM godmode.rooms' });
  }

  async tick(): Promise<void> {
    for (const room of await this.store.due(HORIZON_MS)) this.wake(room);
  }

  wake({ tenant, name }: RoomRef): void {
    const key = keyOf(channelOf({ tenant, name }));
    if (this.conducting.has(key)) this.wakeUps.wake(key);
    else this.conducting.set(key, this.conduct({ tenant, name }, key));
  }

  async beforeApplicationShutdown(): Promise<void> {
    this.wakeUps.close();
    await Promise.all(this.conducting.values());
  }

  private async conduct(ref: RoomRef, key: string): Promise<void> {
    try {
      // A replica that has just started would take the personas for gone, and drop their lines.
      await (this.catalog.revision === 0 ? this.catalog.refresh() : undefined);
      while (await this.beatAndWait(ref, key));
    } catch (error) {
      if (!isUnavailable(error))
        log.error({ err: error, room: ref.name, tenant: ref.tenant }, 'A room could not go on');
    } finally {
      this.conducting.delete(key);
    }
  }

  /** False once the room can be let go. Each watch opens before its subject is read, so no wake-up is missed. */
  private async beatAndWait(ref: RoomRef, key: string): Promise<boolean> {
    const wakeUp = this.wakeUps.watch(key);
    const watches = [wakeUp];
    try {
      const room = wakeUp.closed ? undefined : await this.store.find(ref);
      if (!room) return false;
      const turn = room.flow.round?.turns[0];
      if (turn) watches.push(this.ends.watch(turn.taskId));

      const dueAt = await this.beats.play(room);
      const waitMs = dueAt === KEEP_LOOKING ? HORIZON_MS : (dueAt ?? Infinity) - room.now;
      if (waitMs > HORIZON_MS) return await wakeUp.next(0);
      if (waitMs > 0) await Promise.race(watches.map((watch) => watch.next(waitMs)));
      return true;
    } finally {
      for (const watch of watches) watch.close();
    }
  }
}
