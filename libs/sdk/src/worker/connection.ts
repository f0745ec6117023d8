import type { IncomingMessage } from 'node:http';
import { text } from 'node:stream/consumers';
import { WebSocket } from 'ws';
import {
  CLOSE_REFUSED,
  LIMITS,
  type Problem,
  type SupervisorFrame,
  WORKER_SOCKET_PATH,
  type WorkerFrame,
} from '#protocol';
import { describeConnectionError } from '#util/connection-error';
import { FrameSender } from '#util/frame-sender';
import { messageOf } from '#util/text';

export interface Address {
  url: string;
  key: string;
}

export interface Closure {
  why: string;
  /** The supervisor said no, so trying again will not help. */
  refused: boolean;
}

async function closureFrom(response: IncomingMessage): Promise<Closure> {
  const status = response.statusCode ?? 0;
  const isProblem = response.headers['content-type']?.includes('problem+json');
  const detail = isProblem ? (JSON.parse(await text(response)) as Problem).detail : response.statusMessage;
  return { why: `${status} ${detail ?? ''}`, refused: status < 500 && status !== 429 };
}

/** One socket to one supervisor. */
export class Connection {
  readonly closed: Promise<Closure>;
  private readonly socket: WebSocket;
  private readonly sender: FrameSender;
  private closure?: Closure;
  private silence?: NodeJS.Timeout;

  constructor({ url, key }: Address, listener: { onOpen(): void; onFrame(frame: SupervisorFrame): void }) {
    const socket = new WebSocket(url.replace(/\/+$/, '') + WORKER_SOCKET_PATH, {
      headers: { authorization: `Bearer ${key}` },
      maxPayload: LIMITS.socketMessageBytes,
    });
    this.socket = socket;
    this.sender = new FrameSender(socket);

    socket.on('open', () => listener.onOpen());
    socket.on('message', (data: Buffer) => {
      for (const frame of JSON.parse(data.toString()) as SupervisorFrame[]) listener.onFrame(frame);
    });
    socket.on('error', (error) => this.hangUp({ why: describeConnectionError(error), refused: false }));
    socket.on('unexpected-response', (_request, response) => {
      closureFrom(response).then(
        (closure) => this.hangUp(closure),
        (error: unknown) => this.hangUp({ why: messageOf(error), refused: false }),
      );
    });
    this.closed = new Promise((resolve) => {
      socket.once('close', (code, reason) => {
        clearTimeout(this.silence);
        resolve(
          this.closure ?? {
            why: reason.toString() || 'it closed the connection',
            refused: code === CLOSE_REFUSED,
          },
        );
      });
    });
  }

  send(frame: WorkerFrame): void {
    this.sender.send(frame);
  }

  /** Hangs up unless this is called again within `ms`. */
  expectAnswerWithin(ms: number): void {
    clearTimeout(this.silence);
    this.silence = setTimeout(() => this.hangUp({ why: 'it stopped answering', refused: false }), ms);
  }

  hangUp(closure: Closure): void {
    this.closure ??= closure;
    this.socket.terminate();
  }
}
