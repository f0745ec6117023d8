import { setTimeout as sleep } from 'node:timers/promises';
import type { RoomFrameOut, RoomStatus } from '#protocol';
import { log } from '#telemetry';
import { isUnavailable, type Watch } from '../../../platform/index.js';
import type { RoomRef } from '../room.js';
import type { RoomHistory } from '../room-history.js';
import { encode, messageData, snapshotOf, statusData, type StatusSnapshot } from './frames.js';
import type { RoomConnection } from './room-connection.js';

const PAGE = 100;
const POLL_MS = 2000;
/** The least time between two status frames, since a crowd that arrives would otherwise get one for each newcomer. */
const STATUS_GAP_MS = 500;

export interface BroadcastSources {
  history: RoomHistory;
  messages: Watch;
  changes: Watch;
  /** Undefined once the room is deleted. */
  readStatus(): Promise<RoomStatus | undefined>;
  onGone(): void;
}

/** Broadcasts to one room's connections on this replica. It reads each message once for all of them, in order. */
export class RoomBroadcaster {
  readonly connections = new Set<RoomConnection>();
  private statusSentAt = -Infinity;

  constructor(
    readonly room: RoomRef & { id: string },
    /** The last message that the live connections have been sent. */
    private cursor: number,
    private readonly sources: BroadcastSources,
  ) {
    void this.follow(sources.messages, () => this.broadcastMessages());
    void this.follow(sources.changes, () => this.broadcastStatus());
  }

  get people(): string[] {
    return [...this.connections].flatMap(({ person }) => person ?? []);
  }

  /** Sends what a connection missed. Nothing is awaited between the last check and going live, so there is no gap. */
  async catchUp(connection: RoomConnection): Promise<void> {
    while (connection.isOpen && connection.cursor < this.cursor) {
      const goal = this.cursor;
      const { items, next } = await this.sources.history.after(this.room, connection.cursor, PAGE);
      for (const message of items)
        await connection.sendAndWait({ type: 'message', data: messageData(message) });
      // The latest may have been erased.
      connection.cursor = Math.max(items.at(-1)?.seq ?? 0, next ? 0 : goal);
    }
    connection.isLive = true;
    this.sources.changes.wake();
  }

  close(): void {
    this.sources.messages.close();
    this.sources.changes.close();
  }

  /** `poll` returns how long to wait before the next call. An outage only delays it. */
  private async follow(watch: Watch, poll: () => Promise<number>): Promise<void> {
    while (!watch.closed) {
      const waitMs = await poll().catch((error: unknown) => this.pauseAfter(error));
      if (waitMs > 0) await watch.next(waitMs);
    }
  }

  private pauseAfter(error: unknown): Promise<number> {
    const { name: room, tenant } = this.room;
    if (!isUnavailable(error))
      log.error({ err: error, room, tenant }, "A room's sockets could not be kept up to date");
    return sleep(POLL_MS / 4, 0);
  }

  private async broadcastMessages(): Promise<number> {
    const { items, next } = await this.sources.history.after(this.room, this.cursor, PAGE);
    for (const message of items) {
      const frame = encode({ type: 'message', data: messageData(message) });
      for (const connection of this.connections) {
        if (!connection.isLive || connection.cursor >= message.seq) continue;
        connection.cursor = message.seq;
        connection.send(frame);
      }
      this.cursor = message.seq;
    }
    return next ? 0 : POLL_MS;
  }

  private async broadcastStatus(): Promise<number> {
    const status = await this.sources.readStatus();
    if (!status) {
      this.sources.onGone();
      return POLL_MS;
    }
    const snapshot = snapshotOf(status);
    this.sendIfChanged('typing', snapshot, { type: 'typing', data: { names: status.typing } });
    const earlyMs = this.statusSentAt + STATUS_GAP_MS - performance.now();
    if (earlyMs > 0) return earlyMs;
    if (this.sendIfChanged('rest', snapshot, { type: 'status', data: statusData(status) }))
      this.statusSentAt = performance.now();
    return POLL_MS;
  }

  /** Sends the frame to each connection whose `part` is out of date, and returns whether there were any. */
  private sendIfChanged(
    part: keyof StatusSnapshot,
    snapshot: StatusSnapshot,
    outgoing: RoomFrameOut,
  ): boolean {
    let frame: Buffer | undefined;
    for (const connection of this.connections) {
      if (!connection.isLive || connection.snapshot[part] === snapshot[part]) continue;
      connection.snapshot[part] = snapshot[part];
      connection.send((frame ??= encode(outgoing)));
    }
    return frame !== undefined;
  }
}
