import { Injectable } from '@nestjs/common';
import { Config } from '../../../config/index.js';
import { RoomPresence } from '../room-presence.js';
import { isExpired, NOBODY_ONLINE } from './notices.js';
import { PersonaTasks } from './persona-tasks.js';
import { POLL_AGAIN, type RoomUpdate } from './room-update.js';
import { selectSpeakers } from './speaker-selection.js';

/** While the personas cannot speak, timed rounds try no oftener than this. */
const RETRY_MS = 60_000;

/** Starts the next round of a room that has none, once it is time. */
@Injectable()
export class RoundStarter {
  constructor(
    private readonly presence: RoomPresence,
    private readonly tasks: PersonaTasks,
    private readonly config: Config,
  ) {}

  async startIfDue(update: RoomUpdate): Promise<void> {
    const { room, flow } = update;
    if (flow.notice && isExpired(flow.notice, room)) flow.notice = null;
    if (room.paused) return;
    if (room.settings.personas.length === 0) flow.askedAt = null;
    else if (flow.notice?.holdsUntil) update.scheduleAt(flow.notice.holdsUntil);
    else if (flow.askedAt !== null || (await this.isTimedRoundDue(update))) this.start(update);
  }

  private async isTimedRoundDue(update: RoomUpdate): Promise<boolean> {
    const { room, flow } = update;
    const { roundEvery, alone } = room.settings;
    if (roundEvery === null) return false;
    const dueAt = flow.quietSince + Math.max(roundEvery, flow.notice ? RETRY_MS : 0);
    if (dueAt <= room.now) return alone || (await this.presence.in(room.id)).length > 0;
    update.scheduleAt(dueAt);
    return false;
  }

  private start(update: RoomUpdate): void {
    const { room, flow, online, processedSeq: upTo } = update;
    if (online.length === 0) {
      // After a restart of the supervisor, its workers take a moment to come back.
      const isLate = room.now - (flow.askedAt ?? room.now) > this.config.settings.leaseMs;
      if (isLate) update.raiseNotice(NOBODY_ONLINE);
      update.scheduleAt(POLL_AGAIN);
      return;
    }

    const isAsked = flow.askedAt !== null;
    const { addressed } = flow;
    const { speakers, reserves } = selectSpeakers(online, { addressed, isAsked });
    flow.askedAt = null;
    flow.addressed = [];
    flow.round = {
      upTo,
      turns: speakers.map((persona) => ({
        agent: persona.agent,
        taskId: this.tasks.add(update, persona, 'speak', upTo),
      })),
      typingSince: room.now,
      addressed,
      reserves: reserves.map(({ agent }) => agent),
      budget: room.settings.budget,
      isAsked,
      isAnswered: false,
      setback: null,
    };
    update.scheduleAt(room.now);
  }
}
