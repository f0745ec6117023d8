// A browser loads this file too, so it imports nothing of Node's.
import type { MessageData, RoomFrameIn, RoomFrameOut, StatusData, WelcomeData } from '#protocol';
import { REFUSAL_STATUS } from '#protocol/errors';
import { LIMITS } from '#protocol/limits';
import { REFUSED_CLOSE_BASE } from '#protocol/room-names';
import { type Backoff, backoffDelay } from '#util/backoff';
import { ApiError } from './errors.js';

/** What a browser's WebSocket and that of `ws` have in common. */
export interface RoomSocket {
  send(text: string): void;
  close(): void;
  addEventListener(type: 'message', listener: (event: { data: unknown }) => void): void;
  addEventListener(type: 'close', listener: (event: { code: number }) => void): void;
  addEventListener(type: 'error', listener: () => void): void;
}

export type RoomConnectionState = 'connecting' | 'open' | 'reconnecting' | 'closed';

export interface RoomOptions {
  username?: string;
  /** Whom this person's lines are about, for export and erasure. */
  subject?: string;
  tenant?: string;
  /** The `seq` of the last message that you have. Without it, the last 100 come first. */
  cursor?: number;
  /** False for a program that only listens: it is not listed as present, and keeps no timed rounds going. */
  present?: boolean;
  /** Each message once and in order, those of the history included. */
  onMessage?: (message: MessageData) => void;
  /** At each connection, before its history is given to `onMessage`. */
  onWelcome?: (welcome: WelcomeData) => void;
  onStatus?: (status: StatusData) => void;
  onTyping?: (names: string[]) => void;
  /** `closed` is final. It comes with an error if the room refused the connection. */
  onState?: (state: RoomConnectionState, error?: ApiError) => void;
}

export interface RoomEndpoint {
  /** The supervisor's, such as `location.origin`. */
  url: string;
  room: string;
  /** A key bound to the room, for a browser that has no cookie. */
  token?: string;
  /** For the socket and for `fetch`, where they can be set. */
  headers?: Record<string, string>;
  /** In a browser: `(url) => new WebSocket(url)`. */
  open: (url: string) => RoomSocket;
}

interface Unsent {
  content: string;
  resolve: (seq: number) => void;
  reject: (error: Error) => void;
}

const PING_MS = 10_000;
const RECONNECT_BACKOFF: Backoff = { firstMs: 100, maxMs: 2000, jitter: [0.5, 1] };
const PERMANENT_STATUSES = [400, 401, 403, 404];

const refusal = (code: keyof typeof REFUSAL_STATUS, detail: string) =>
  new ApiError({ code, status: REFUSAL_STATUS[code], detail });

/** `crypto.randomUUID` is missing from a page that is served without TLS. */
const randomId = () => crypto.getRandomValues(new BigUint64Array(2)).join('-');

/**
 * A connection to a room. It reconnects until closed or refused, and neither loses nor repeats a message either way.
 */
export class RoomConnection {
  state: RoomConnectionState = 'connecting';
  /** The `seq` of the last message given to `onMessage`. */
  cursor: number | undefined;
  private socket?: RoomSocket;
  private readonly unsent = new Map<string, Unsent>();
  private failures = 0;
  private hasReceived = true;
  private lastError?: ApiError;
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly endpoint: RoomEndpoint,
    private readonly options: RoomOptions = {},
  ) {
    this.cursor = options.cursor;
    this.connect();
  }

  /** Gives the line's `seq` once it is stored. While the supervisor is away, lines wait and keep their order. */
  say(content: string, clientId = randomId()): Promise<number> {
    return new Promise((resolve, reject) => {
      if (this.state === 'closed') throw this.closedError();
      if (content.length > LIMITS.chatChars) {
        throw refusal('invalid_request', `content: must be at most ${LIMITS.chatChars} characters`);
      }
      if (this.unsent.has(clientId)) throw refusal('conflict', `The line ${clientId} is already being sent`);
      this.unsent.set(clientId, { content, resolve, reject });
      this.send({ type: 'chat', content, client_id: clientId });
    });
  }

  /** The answer goes to `onStatus`. */
  askStatus(): void {
    this.send({ type: 'status' });
  }

  close(): void {
    this.end();
  }

  private connect(): void {
    const { username, subject, tenant, present } = this.options;
    const url = this.urlOf('/socket', { username, subject, tenant, present, cursor: this.cursor });
    const socket = this.endpoint.open(url.replace(/^http/, 'ws'));
    this.socket = socket;
    socket.addEventListener('message', ({ data }) => {
      if (this.socket === socket) this.handleFrame(JSON.parse(String(data)) as RoomFrameOut);
    });
    socket.addEventListener('close', ({ code }) => {
      if (this.socket === socket) void this.recover(code);
    });
    // A `close` follows every error.
    socket.addEventListener('error', () => undefined);
    this.hasReceived = true;
    this.checkLiveness();
  }

  /** A connection cut by a laptop's sleep or by a router raises no event, so it is pinged. */
  private checkLiveness(): void {
    if (!this.hasReceived) {
      void this.recover();
      return;
    }
    this.hasReceived = false;
    this.send({ type: 'ping' });
    this.timer = setTimeout(() => {
      this.checkLiveness();
    }, PING_MS);
  }

  private handleFrame(frame: RoomFrameOut): void {
    this.hasReceived = true;
    if (frame.type === 'welcome') this.handleWelcome(frame.data);
    else if (frame.type === 'message') this.emitMessage(frame.data);
    else if (frame.type === 'typing') this.options.onTyping?.(frame.data.names);
    else if (frame.type === 'status') this.options.onStatus?.(frame.data);
    else if (frame.type === 'ack') this.take(frame.data.client_id)?.resolve(frame.data.seq);
    else if (frame.type === 'error') {
      this.lastError = refusal(frame.data.code, frame.data.message);
      this.take(frame.data.client_id)?.reject(this.lastError);
    }
  }

  private handleWelcome(welcome: WelcomeData): void {
    this.failures = 0;
    this.state = 'open';
    for (const [clientId, { content }] of this.unsent)
      this.send({ type: 'chat', content, client_id: clientId });
    this.options.onState?.('open');
    this.options.onWelcome?.(welcome);
    this.options.onStatus?.(welcome.status);
    for (const message of welcome.history) this.emitMessage(message);
    this.cursor = welcome.cursor;
    this.options.onTyping?.(welcome.status.typing);
  }

  private emitMessage(message: MessageData): void {
    this.cursor = message.seq;
    this.options.onMessage?.(message);
  }

  private take(clientId = ''): Unsent | undefined {
    const line = this.unsent.get(clientId);
    this.unsent.delete(clientId);
    return line;
  }

  private send(frame: RoomFrameIn): void {
    if (this.state === 'open') this.socket?.send(JSON.stringify(frame));
  }

  private async recover(closeCode = 0): Promise<void> {
    if (PERMANENT_STATUSES.includes(closeCode - REFUSED_CLOSE_BASE)) {
      this.end(this.lastError);
      return;
    }
    const wasOpen = this.state === 'open';
    this.dropSocket();
    if (this.state !== 'reconnecting') {
      this.state = 'reconnecting';
      this.options.onState?.('reconnecting');
    }
    const refused = wasOpen ? undefined : await this.findRefusal();
    if (refused) this.end(refused);
    else this.connectLater();
  }

  private connectLater(): void {
    if (this.state === 'closed') return;
    const delayMs = backoffDelay(++this.failures, RECONNECT_BACKOFF);
    this.timer = setTimeout(() => {
      this.connect();
    }, delayMs);
  }

  /** A browser does not say why an upgrade failed, so a plain request tells a bad key from an outage. */
  private async findRefusal(): Promise<ApiError | undefined> {
    try {
      const response = await fetch(this.urlOf('', { tenant: this.options.tenant }), {
        headers: this.endpoint.headers,
        signal: AbortSignal.timeout(PING_MS),
      });
      const problem = (await response.json()) as ConstructorParameters<typeof ApiError>[0];
      return PERMANENT_STATUSES.includes(problem.status) ? new ApiError(problem) : undefined;
    } catch {
      return undefined;
    }
  }

  private end(error?: ApiError): void {
    if (this.state === 'closed') return;
    this.state = 'closed';
    this.dropSocket();
    for (const { reject } of this.unsent.values()) reject(error ?? this.closedError());
    this.unsent.clear();
    this.options.onState?.('closed', error);
  }

  private dropSocket(): void {
    const { socket } = this;
    this.socket = undefined;
    clearTimeout(this.timer);
    socket?.close();
  }

  private closedError(): ApiError {
    return new ApiError({ code: 'unreachable', status: 0, detail: 'The connection to the room is closed' });
  }

  private urlOf(rest: string, query: Record<string, string | number | boolean | undefined>): string {
    const { url: base, room, token } = this.endpoint;
    const url = new URL(`${base.replace(/\/+$/, '')}/v1/rooms/${encodeURIComponent(room)}${rest}`);
    for (const [name, value] of Object.entries<string | number | boolean | undefined>({ ...query, token })) {
      if (value !== undefined) url.searchParams.set(name, String(value));
    }
    return url.href;
  }
}
