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

export interface CloseReason {
  why: string;
  /** The supervisor refused the worker, so trying again will not help. */
  refused: boolean;
}

async function closeReasonFrom(response: IncomingMessage): Promise<CloseReason> {
  const status = response.statusCode ?? 0;
  const isProblem = response.headers['content-type']?.includes('problem+json');
  const detail = isProblem ? (JSON.parse(await text(response)) as Problem).detail : response.statusMessage;
  return { why: `${status} ${detail ?? ''}`, refused: status < 500 && status !== 429 };
}

/** One socket to one supervisor. */
export class Connection {
  readonly closed: Promise<CloseReason>;
  private readonly socket: WebSocket;
  private readonly sender: FrameSender;
  private closeReason?: CloseReason;
  private responseTimer?: NodeJS.Timeout;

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
    socket.on('error', (error) => this.terminate({ why: describeConnectionError(error), refused: false }));
    socket.on('unexpected-response', (_request, response) => {
      closeReasonFrom(response).then(
        (closeReason) => this.terminate(closeReason),
        (error: unknown) => this.terminate({ why: messageOf(error), refused: false }),
      );
    });
    this.closed = new Promise((resolve) => {
      socket.once('close', (code, reason) => {
        clearTimeout(this.responseTimer);
        resolve(
          this.closeReason ?? {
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

  /** Terminates the connection unless this is called again within `ms`. */
  expectResponseWithin(ms: number): void {
    clearTimeout(this.responseTimer);
    this.responseTimer = setTimeout(
      () => this.terminate({ why: 'it stopped answering', refused: false }),
      ms,
    );
  }

  terminate(closeReason: CloseReason): void {
    this.closeReason ??= closeReason;
    this.socket.terminate();
  }
}
