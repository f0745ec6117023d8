import { Injectable } from '@nestjs/common';
import { Config } from '../../../config/index.js';
import { RoomPresence } from '../room-presence.js';
import { type Beat, KEEP_LOOKING } from './beat.js';
import { castRound } from './casting.js';
import { hasLapsed, NOBODY_ONLINE } from './notices.js';
import { PersonaTasks } from './persona-tasks.js';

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

  async consider(beat: Beat): Promise<void> {
    const { room, flow } = beat;
    if (flow.notice && hasLapsed(flow.notice, room)) flow.notice = null;
    if (room.paused) return;
    if (room.settings.personas.length === 0) flow.askedAt = null;
    else if (flow.notice?.holdsUntil) beat.lookAgainAt(flow.notice.holdsUntil);
    else if (flow.askedAt !== null || (await this.isTimeForTalk(beat))) this.start(beat);
  }

  private async isTimeForTalk(beat: Beat): Promise<boolean> {
    const { room, flow } = beat;
    const { roundEvery, alone } = room.settings;
    if (roundEvery === null) return false;
    const dueAt = flow.quietSince + Math.max(roundEvery, flow.notice ? RETRY_MS : 0);
    if (dueAt <= room.now) return alone || (await this.presence.in(room.id)).length > 0;
    beat.lookAgainAt(dueAt);
    return false;
  }

  private start(beat: Beat): void {
    const { room, flow, online, heard: upTo } = beat;
    if (online.length === 0) {
      // After a restart of the supervisor, its workers take a moment to come back.
      const isLate = room.now - (flow.askedAt ?? room.now) > this.config.settings.leaseMs;
      if (isLate) beat.raise(NOBODY_ONLINE);
      beat.lookAgainAt(KEEP_LOOKING);
      return;
    }

    const isAsked = flow.askedAt !== null;
    const { addressed } = flow;
    const { speakers, reserves } = castRound(online, { addressed, isAsked });
    flow.askedAt = null;
    flow.addressed = [];
    flow.round = {
      upTo,
      turns: speakers.map((persona) => ({
        agent: persona.agent,
        taskId: this.tasks.add(beat, persona, 'speak', upTo),
      })),
      typingSince: room.now,
      addressed,
      reserves: reserves.map(({ agent }) => agent),
      budget: room.settings.budget,
      isAsked,
      isAnswered: false,
      setback: null,
    };
    beat.lookAgainAt(room.now);
  }
}
