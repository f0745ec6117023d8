import { Injectable } from '@nestjs/common';
import { roomChannel, type RoomSettings } from '#protocol';
import { BudgetLimits, roomAccount } from '../../engine/index.js';
import { Database, Hints } from '../../platform/index.js';
import { MessageStore } from '../channels/index.js';
import { CollectionStore, MemoryRemover } from '../memory/index.js';
import { PersonaDirectory } from './persona-directory.js';
import { channelOf, type RoomRef, type StoredRoom } from './room.js';
import { RoomStore } from './room-store.js';
import { PersonaTasks } from './rounds/persona-tasks.js';
import { RoomScheduler } from './rounds/room-scheduler.js';
import { TriggerRunner } from './trigger-runner.js';

/** Creates, changes, pauses and deletes rooms. */
@Injectable()
export class RoomService {
  constructor(
    private readonly database: Database,
    private readonly store: RoomStore,
    private readonly messages: MessageStore,
    private readonly directory: PersonaDirectory,
    private readonly triggers: TriggerRunner,
    private readonly budgetLimits: BudgetLimits,
    private readonly scheduler: RoomScheduler,
    private readonly tasks: PersonaTasks,
    private readonly collections: CollectionStore,
    private readonly remover: MemoryRemover,
    private readonly hints: Hints,
  ) {}

  async put(ref: RoomRef, settings: RoomSettings): Promise<StoredRoom> {
    await this.directory.check(settings.personas);
    await this.triggers.check(ref, settings.triggers);
    // First, so that there is never a room without a budget limit.
    const { usd = null, tokens = null } = settings.budget;
    await this.budgetLimits.change(ref.tenant, roomAccount(ref), { usd, tokens, onExhausted: 'fail' });
    await this.store.put(ref, settings);
    return this.changed(ref);
  }

  async setPaused(ref: RoomRef, paused: boolean): Promise<StoredRoom> {
    await this.store.setPaused(await this.store.get(ref), paused);
    return this.changed(ref);
  }

  async remove(ref: RoomRef): Promise<void> {
    const room = await this.store.get(ref);
    // Done first, so that a retry finishes an interrupted deletion, and again last, for facts stored meanwhile.
    await this.forgetFacts(room);
    await this.database.transaction(async (sql) => {
      await this.store.remove(sql, room);
      await this.messages.removeChannel(sql, channelOf(room));
    });
    this.hints.send('room', room.id);
    const turns = room.flow.round?.turns.map(({ taskId }) => taskId) ?? [];
    await this.tasks.cancel(room, turns.concat(room.summaryTaskId ?? []));
    await this.forgetFacts(room);
  }

  /** A later room of the same name would recall them. It covers every agent, since a room's personas change. */
  private async forgetFacts({ tenant, name }: RoomRef): Promise<void> {
    for (const { agent } of await this.collections.ofTenant(tenant)) {
      await this.remover.forget({ tenant, agent }, { source: roomChannel(name) });
    }
  }

  private async changed(ref: RoomRef): Promise<StoredRoom> {
    const room = await this.store.get(ref);
    this.hints.send('room', room.id);
    this.scheduler.wake(room);
    return room;
  }
}
