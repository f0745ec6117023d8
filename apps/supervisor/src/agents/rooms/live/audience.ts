import { setTimeout as sleep } from 'node:timers/promises';
import type { RoomFrameOut, RoomStatus } from '#protocol';
import { log } from '#telemetry';
import { isUnavailable, type Watch } from '../../../platform/index.js';
import type { History } from '../history.js';
import type { RoomRef } from '../room.js';
import { encode, messageData, type Signs, signsOf, statusData } from './frames.js';
import type { Seat } from './seat.js';

const PAGE = 100;
const POLL_MS = 2000;
/** The least time between two status frames, since a crowd that arrives would otherwise get one for each newcomer. */
const STATUS_GAP_MS = 500;

export interface Sources {
  history: History;
  messages: Watch;
  changes: Watch;
  /** Nothing once the room is gone. */
  readStatus(): Promise<RoomStatus | undefined>;
  onGone(): void;
}

/** One room's seats on this replica. It reads each message once for all of them, in the order of the channel. */
export class Audience {
  readonly seats = new Set<Seat>();
  private statusSentAt = -Infinity;

  constructor(
    readonly room: RoomRef & { id: string },
    /** The last message that the live seats have been sent. */
    private cursor: number,
    private readonly sources: Sources,
  ) {
    void this.follow(sources.messages, () => this.passOnMessages());
    void this.follow(sources.changes, () => this.passOnChanges());
  }

  get people(): string[] {
    return [...this.seats].flatMap(({ person }) => person ?? []);
  }

  /** Sends a seat what it lacks. Nothing is awaited between the last check and its going live, so there is no gap. */
  async catchUp(seat: Seat): Promise<void> {
    while (seat.isOpen && seat.cursor < this.cursor) {
      const goal = this.cursor;
      const { items, next } = await this.sources.history.after(this.room, seat.cursor, PAGE);
      for (const line of items) await seat.sendInTurn({ type: 'message', data: messageData(line) });
      // The latest may have been erased.
      seat.cursor = Math.max(items.at(-1)?.seq ?? 0, next ? 0 : goal);
    }
    seat.isLive = true;
    this.sources.changes.wake();
  }

  close(): void {
    this.sources.messages.close();
    this.sources.changes.close();
  }

  /** `look` gives the time until it is needed again. An outage only delays it. */
  private async follow(watch: Watch, look: () => Promise<number>): Promise<void> {
    while (!watch.closed) {
      const waitMs = await look().catch((error: unknown) => this.pauseAfter(error));
      if (waitMs > 0) await watch.next(waitMs);
    }
  }

  private pauseAfter(error: unknown): Promise<number> {
    const { name: room, tenant } = this.room;
    if (!isUnavailable(error))
      log.error({ err: error, room, tenant }, "A room's sockets could not be kept up to date");
    return sleep(POLL_MS / 4, 0);
  }

  private async passOnMessages(): Promise<number> {
    const { items, next } = await this.sources.history.after(this.room, this.cursor, PAGE);
    for (const line of items) {
      const frame = encode({ type: 'message', data: messageData(line) });
      for (const seat of this.seats) {
        if (!seat.isLive || seat.cursor >= line.seq) continue;
        seat.cursor = line.seq;
        seat.send(frame);
      }
      this.cursor = line.seq;
    }
    return next ? 0 : POLL_MS;
  }

  private async passOnChanges(): Promise<number> {
    const status = await this.sources.readStatus();
    if (!status) {
      this.sources.onGone();
      return POLL_MS;
    }
    const signs = signsOf(status);
    this.tell('typing', signs, { type: 'typing', data: { names: status.typing } });
    const earlyMs = this.statusSentAt + STATUS_GAP_MS - performance.now();
    if (earlyMs > 0) return earlyMs;
    if (this.tell('rest', signs, { type: 'status', data: statusData(status) }))
      this.statusSentAt = performance.now();
    return POLL_MS;
  }

  /** Sends it to the seats for which it is news, and says whether there were any. */
  private tell(part: keyof Signs, signs: Signs, news: RoomFrameOut): boolean {
    let frame: Buffer | undefined;
    for (const seat of this.seats) {
      if (!seat.isLive || seat.signs[part] === signs[part]) continue;
      seat.signs[part] = signs[part];
      seat.send((frame ??= encode(news)));
    }
    return frame !== undefined;
  }
}
