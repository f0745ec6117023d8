import { on } from 'node:events';
import type { WebSocket } from 'ws';
import { LIMITS, REFUSED_CLOSE_BASE, type RoomFrameOut } from '#protocol';
import { toProblem } from '../../../platform/index.js';
import { encode, type Signs } from './frames.js';

const AS_TEXT = { binary: false };
const CUT_OFF = 1006;
const PING_MS = 20_000;
/** Past this many frames that wait their turn, the socket is not read, and TCP slows its sender. */
const WAITING_FRAMES = 4;

/** One socket in a room. It is dropped if it stops reading or answering, and may come back with its cursor. */
export class Seat {
  /** The last message that it has been sent. */
  cursor = 0;
  /** It has caught up, and gets what its room's other seats get. */
  isLive = false;
  /** What it was last told of its room. */
  signs: Signs = { typing: '', rest: '' };
  /** Set for a person, who counts as present. */
  person?: string;
  /** It was cut off. What a client sent before it said goodbye still counts. */
  isDropped = false;
  private readonly incoming: NodeJS.AsyncIterator<unknown[]>;
  private isHeard = true;

  constructor(private readonly socket: WebSocket) {
    this.incoming = on(socket, 'message', {
      close: ['close'],
      highWaterMark: WAITING_FRAMES,
      lowWaterMark: 1,
    });
    socket.on('pong', () => (this.isHeard = true));
    // A `close` follows every error.
    socket.on('error', () => undefined);
    const pings = setInterval(() => this.ping(), PING_MS);
    socket.once('close', (code) => {
      this.isDropped ||= code === CUT_OFF;
      clearInterval(pings);
    });
  }

  get isOpen(): boolean {
    return this.socket.readyState === this.socket.OPEN;
  }

  async *frames(): AsyncGenerator<Buffer> {
    try {
      for await (const [data] of this.incoming) {
        this.isHeard = true;
        yield data as Buffer;
      }
    } catch {
      // It has broken WebSocket's own rules, and the library is closing it with the code for that.
    }
  }

  send(frame: Buffer): void {
    if (this.socket.bufferedAmount > LIMITS.roomUnreadBytes) this.drop();
    else this.socket.send(frame, AS_TEXT);
  }

  /** Resolves once the system has taken it, so that a long history goes at its reader's pace. */
  sendInTurn(frame: RoomFrameOut): Promise<void> {
    return new Promise((resolve) => this.socket.send(encode(frame), AS_TEXT, () => resolve()));
  }

  complain(error: unknown, clientId?: string): void {
    const { code, detail } = toProblem(error);
    this.send(encode({ type: 'error', data: { code, message: detail, client_id: clientId } }));
  }

  refuse(error: unknown): void {
    const { code, detail, status } = toProblem(error);
    this.send(encode({ type: 'error', data: { code, message: detail } }));
    this.socket.close(REFUSED_CLOSE_BASE + status);
    // The client's answer to that must be read, whatever it has sent before.
    void this.incoming.return?.();
    this.socket.resume();
  }

  drop(): void {
    this.isDropped = true;
    this.socket.terminate();
  }

  private ping(): void {
    if (!this.isHeard) return this.drop();
    this.isHeard = false;
    this.socket.ping();
  }
}
