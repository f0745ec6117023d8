import { Injectable } from '@nestjs/common';
import { isFinal } from '#protocol';
import { memoryOf } from '../persona-directory.js';
import { PersonaTasks } from './persona-tasks.js';
import { POLL_AGAIN, type RoomUpdate } from './room-update.js';

/** Starts a task in which one persona summarises the room, after every few messages. */
@Injectable()
export class SummaryScheduler {
  constructor(private readonly tasks: PersonaTasks) {}

  async scheduleIfDue(update: RoomUpdate): Promise<void> {
    const { room, flow, processedSeq: upTo } = update;
    const summarisers = update.online.filter((persona) => memoryOf(persona).summarizeEvery > 0);
    const every = Math.min(...summarisers.map((persona) => memoryOf(persona).summarizeEvery));
    if (room.paused || flow.notice || upTo - (flow.minutes?.upTo ?? 0) < every) return;

    const last = room.summaryTaskId ? await this.tasks.read(room, room.summaryTaskId) : undefined;
    if (last && !isFinal(last.state)) return update.scheduleAt(POLL_AGAIN);
    // After a failure the next persona is tried, since the fault may be in the first one's model.
    const index = summarisers.findIndex(({ agent }) => agent === flow.minutes?.agent);
    const summariser = summarisers[last?.state === 'failed' ? index + 1 : index] ?? summarisers[0];
    if (!summariser) return;
    update.summaryTaskId = this.tasks.add(update, summariser, 'summarise', upTo);
    flow.minutes = { agent: summariser.agent, upTo };
  }
}
