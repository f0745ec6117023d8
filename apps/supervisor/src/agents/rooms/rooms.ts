import { Injectable } from '@nestjs/common';
import { roomChannel, type RoomSettings } from '#protocol';
import { BudgetLimits, roomAccount } from '../../engine/index.js';
import { Database, Hints } from '../../platform/index.js';
import { MessageStore } from '../channels/index.js';
import { Forgetting, Shelves } from '../memory/index.js';
import { Cast } from './cast.js';
import { channelOf, type RoomRef, type StoredRoom } from './room.js';
import { RoomStore } from './room-store.js';
import { Conductor } from './rounds/conductor.js';
import { PersonaTasks } from './rounds/persona-tasks.js';
import { Triggers } from './triggers.js';

/** What people do to rooms. */
@Injectable()
export class Rooms {
  constructor(
    private readonly database: Database,
    private readonly store: RoomStore,
    private readonly messages: MessageStore,
    private readonly cast: Cast,
    private readonly triggers: Triggers,
    private readonly ceilings: BudgetLimits,
    private readonly conductor: Conductor,
    private readonly tasks: PersonaTasks,
    private readonly shelves: Shelves,
    private readonly forgetting: Forgetting,
    private readonly hints: Hints,
  ) {}

  async put(ref: RoomRef, settings: RoomSettings): Promise<StoredRoom> {
    await this.cast.check(settings.personas);
    await this.triggers.check(ref, settings.triggers);
    // First, so that there is never a room without a ceiling.
    const { usd = null, tokens = null } = settings.budget;
    await this.ceilings.change(ref.tenant, roomAccount(ref), { usd, tokens, onExhausted: 'fail' });
    await this.store.put(ref, settings);
    return this.changed(ref);
  }

  async setPaused(ref: RoomRef, paused: boolean): Promise<StoredRoom> {
    await this.store.setPaused(await this.store.get(ref), paused);
    return this.changed(ref);
  }

  async remove(ref: RoomRef): Promise<void> {
    const room = await this.store.get(ref);
    // First, so that a repeat finishes a deletion that was cut short, and last, for what a summary stored meanwhile.
    await this.forgetFacts(room);
    await this.database.transaction(async (sql) => {
      await this.store.remove(sql, room);
      await this.messages.removeChannel(sql, channelOf(room));
    });
    this.hints.send('room', room.id);
    const turns = room.flow.round?.turns.map(({ taskId }) => taskId) ?? [];
    await this.tasks.cancel(room, turns.concat(room.scribeId ?? []));
    await this.forgetFacts(room);
  }

  /** A later room of the same name would recall them. Every agent is asked, since a room's personas change. */
  private async forgetFacts({ tenant, name }: RoomRef): Promise<void> {
    for (const { agent } of await this.shelves.ofTenant(tenant)) {
      await this.forgetting.forget({ tenant, agent }, { source: roomChannel(name) });
    }
  }

  private async changed(ref: RoomRef): Promise<StoredRoom> {
    const room = await this.store.get(ref);
    this.hints.send('room', room.id);
    this.conductor.wake(room);
    return room;
  }
}
