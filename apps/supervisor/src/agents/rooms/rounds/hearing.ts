import { Injectable } from '@nestjs/common';
import { namesOf } from '../cast.js';
import { History, type StoredLine } from '../history.js';
import { Triggers } from '../triggers.js';
import { wordsIn } from '../words.js';
import type { Beat } from './beat.js';

const PAGE = 200;

/** A persona that names another is answered in the next round, and starts none: two could go on for ever. */
function takeIn(beat: Beat, line: StoredLine): void {
  const { room, flow, cast } = beat;
  const holds = wordsIn(line.content);
  const named = cast.filter((persona) => persona.agent !== line.agent && namesOf(persona).some(holds));
  const isPersona = cast.some(({ agent }) => agent === line.agent);
  if (line.role === 'user' || (named.length > 0 && !isPersona)) flow.askedAt ??= room.now;
  beat.address(named.map(({ agent }) => agent));
  flow.quietSince = room.now;
}

/** Takes in a room's new messages. Posting only stores them, so it never waits for a room's lock. */
@Injectable()
export class Hearing {
  constructor(
    private readonly history: History,
    private readonly triggers: Triggers,
  ) {}

  async hear(beat: Beat): Promise<void> {
    const { room } = beat;
    if (room.heard >= room.seq) return;
    const { items, next } = await this.history.after(room, room.heard, PAGE);
    for (const line of items.filter(({ role }) => role !== 'system')) {
      takeIn(beat, line);
      await this.triggers.fireFor(room, line);
    }
    // The latest may have been erased.
    beat.heard = Math.max(items.at(-1)?.seq ?? 0, next ? 0 : room.seq);
    if (next) beat.lookAgainAt(room.now);
  }
}
