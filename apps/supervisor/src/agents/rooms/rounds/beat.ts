import { isDeepStrictEqual } from 'node:util';
import { type Mind, SYSTEM_SENDER } from '#protocol';
import type { NewTask } from '../../../engine/index.js';
import type { Persona } from '../cast.js';
import type { Line } from '../history.js';
import type { Flow, Notice, StoredRoom } from '../room.js';
import type { Progress } from '../room-store.js';

/** As a due time: the room waits for something that has no time, such as a task's end, and must be polled. */
export const KEEP_LOOKING = 0;

/** One move of a room: all that has been decided from one reading of it. It is committed whole, or not at all. */
export class Beat implements Progress {
  heard: number;
  dueAt: number | null = null;
  scribeId: string | null;
  readonly flow: Flow;
  readonly minds: Map<string, Partial<Mind>>;
  readonly lines: Line[] = [];
  readonly tasks: NewTask[] = [];
  /** Tasks that nobody waits for any more. */
  readonly dropped: string[] = [];

  constructor(
    readonly room: StoredRoom,
    readonly cast: Persona[],
  ) {
    this.heard = room.heard;
    this.scribeId = room.scribeId;
    this.flow = structuredClone(room.flow);
    this.minds = new Map(room.minds);
  }

  get isIdle(): boolean {
    const { heard, dueAt, scribeId, flow } = this.room;
    return isDeepStrictEqual(
      [heard, dueAt, scribeId, flow],
      [this.heard, this.dueAt, this.scribeId, this.flow],
    );
  }

  get online(): Persona[] {
    return this.cast.filter(({ online }) => online);
  }

  personaOf(agent: string): Persona | undefined {
    return this.cast.find((persona) => persona.agent === agent);
  }

  lookAgainAt(time: number): void {
    this.dueAt = Math.min(this.dueAt ?? Infinity, time);
  }

  /** They speak in the next round, whatever their chance. */
  address(agents: string[]): void {
    this.flow.addressed = [...new Set([...this.flow.addressed, ...agents])];
  }

  say({ name, agent }: Persona, content: string): void {
    this.lines.push({
      room: this.room.name,
      role: 'assistant',
      sender: name,
      agent,
      content,
      clientId: null,
    });
  }

  /** Says it, unless it stands already. */
  raise(notice: Notice): void {
    if (this.flow.notice?.cause === notice.cause) return;
    this.flow.notice = notice;
    const speaker = { role: 'system', sender: SYSTEM_SENDER, agent: null } as const;
    this.lines.push({ room: this.room.name, ...speaker, content: notice.text, clientId: null });
  }
}
