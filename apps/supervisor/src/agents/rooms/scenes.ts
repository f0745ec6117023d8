import { Injectable } from '@nestjs/common';
import {
  CHECKPOINT_PREFIX,
  Refusal,
  roomChannel,
  type RoomSummary,
  type Scene,
  type SceneQuery,
} from '#protocol';
import { shorten } from '#util/text';
import { type Caller, isAllowed } from '../../access/index.js';
import { TaskReads } from '../../engine/index.js';
import { Board } from '../board/index.js';
import { Remembering } from '../memory/index.js';
import { Cast, memoryOf, mindOf } from './cast.js';
import { History, type StoredLine } from './history.js';
import type { StoredRoom } from './room.js';
import { RoomStore } from './room-store.js';

/** A summary that has fallen further behind than this skips to the latest. */
const MOST_TO_SUM_UP = 50;
const BOARD_KEYS = 50;
const BOARD_VALUE_CHARS = 1000;

const notItsTask = () =>
  new Refusal('forbidden', 'This is only for a task that the room has started, and still waits for.');

/** What passes between a room and its personas' tasks. */
@Injectable()
export class Scenes {
  constructor(
    private readonly store: RoomStore,
    private readonly cast: Cast,
    private readonly history: History,
    private readonly board: Board,
    private readonly remembering: Remembering,
    private readonly tasks: TaskReads,
  ) {}

  async show(room: StoredRoom, caller: Caller, { duty, upTo }: SceneQuery): Promise<Scene> {
    const isTurn = duty === 'speak';
    const agent = isTurn ? this.speakerOf(room, caller) : this.scribeOf(room, caller)?.agent;
    const personas = this.cast.of(room);
    const persona = personas.find((each) => each.agent === agent);
    if (!persona) throw notItsTask();

    const [lines, board] = await Promise.all([
      isTurn ? this.history.latest(room, upTo, memoryOf(persona).window || 1) : this.unsummarised(room, upTo),
      isTurn ? this.boardFor(room, caller) : [],
    ]);
    return {
      topic: room.settings.topic,
      personas: personas.map(({ name }) => name),
      mind: mindOf(room, persona),
      board,
      summary: room.summary.text,
      lines: lines.flatMap(({ role, seq, sender, content }) =>
        role === 'system' ? [] : { seq, sender, content },
      ),
    };
  }

  /** Every persona has heard the facts, so each one remembers them. */
  async summarise(room: StoredRoom, caller: Caller, { summary, facts }: RoomSummary): Promise<void> {
    const scribe = this.scribeOf(room, caller);
    if (!scribe) throw notItsTask();
    const { tenant } = room;
    const lines = await this.unsummarised(room, scribe.upTo);
    const memories = facts.flatMap(({ content, importance, seq }) => {
      const line = lines.find((each) => each.seq === seq);
      if (!line) return [];
      const origin = { subject: line.subject ?? null, source: roomChannel(room.name) };
      return { kind: 'fact' as const, content, importance, ...origin };
    });

    const task = await this.tasks.get(scribe.taskId, tenant);
    for (const persona of memories.length > 0 ? this.cast.of(room) : []) {
      const options = memoryOf(persona);
      if (options.recall === 0 || persona.manifest.mode === 'dynamic') continue;
      const permit = { tenant, agent: persona.agent, options, task, isConfined: false };
      await this.remembering.remember(permit, memories);
    }
    await this.store.summarise(room, { text: summary, upTo: scribe.upTo });
  }

  private speakerOf({ flow }: StoredRoom, { attempt }: Caller): string | undefined {
    return flow.round?.turns.find(({ taskId }) => taskId === attempt?.taskId)?.agent;
  }

  private scribeOf({ flow, scribeId }: StoredRoom, { attempt }: Caller) {
    return flow.minutes && attempt?.taskId === scribeId ? { ...flow.minutes, ...attempt } : undefined;
  }

  private async unsummarised(room: StoredRoom, upTo: number): Promise<StoredLine[]> {
    const count = Math.min(MOST_TO_SUM_UP, upTo - room.summary.upTo);
    return count > 0 ? this.history.latest(room, upTo, count) : [];
  }

  private async boardFor({ tenant }: StoredRoom, caller: Caller): Promise<Scene['board']> {
    const { items } = await this.board.list(tenant, { limit: BOARD_KEYS });
    return items
      .filter(({ key }) => !key.startsWith(CHECKPOINT_PREFIX) && isAllowed(caller, 'board', key))
      .map(({ key, value }) => ({ key, content: shorten(JSON.stringify(value), BOARD_VALUE_CHARS) }));
  }
}
