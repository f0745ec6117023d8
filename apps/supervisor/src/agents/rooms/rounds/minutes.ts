import { Injectable } from '@nestjs/common';
import { isFinal } from '#protocol';
import { memoryOf } from '../cast.js';
import { type Beat, KEEP_LOOKING } from './beat.js';
import { PersonaTasks } from './persona-tasks.js';

/** Has one persona sum a room up, after every few messages. */
@Injectable()
export class Minutes {
  constructor(private readonly tasks: PersonaTasks) {}

  async keep(beat: Beat): Promise<void> {
    const { room, flow, heard: upTo } = beat;
    const scribes = beat.online.filter((persona) => memoryOf(persona).summarizeEvery > 0);
    const every = Math.min(...scribes.map((persona) => memoryOf(persona).summarizeEvery));
    if (room.paused || flow.notice || upTo - (flow.minutes?.upTo ?? 0) < every) return;

    const last = room.scribeId ? await this.tasks.read(room, room.scribeId) : undefined;
    if (last && !isFinal(last.state)) return beat.lookAgainAt(KEEP_LOOKING);
    // One that has failed hands the job on, since the fault may be its model's.
    const place = scribes.findIndex(({ agent }) => agent === flow.minutes?.agent);
    const scribe = scribes[last?.state === 'failed' ? place + 1 : place] ?? scribes[0];
    if (!scribe) return;
    beat.scribeId = this.tasks.add(beat, scribe, 'summarise', upTo);
    flow.minutes = { agent: scribe.agent, upTo };
  }
}
