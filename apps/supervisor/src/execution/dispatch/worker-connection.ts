import type { WebSocket } from 'ws';
import { z } from 'zod';
import {
  CLOSE_REFUSED,
  type Hello,
  Refusal,
  type Report,
  type Status,
  type SupervisorFrame,
  type WorkerFrame,
  workerFramesSchema,
} from '#protocol';
import { log } from '#telemetry';
import { FrameSender } from '#util/frame-sender';
import { messageOf } from '#util/text';
import { parseRequest } from '#validation/parse';
import type { Caller } from '../../access/index.js';
import { ReportQueue } from './report-queue.js';
import type { ReportRecorder } from './report-recorder.js';
import type { Transport, WorkerSession } from './worker-session.js';

/** A close frame's reason may be 123 bytes long. */
const REASON_CHARS = 120;
/** Compiled, since every step passes through it. */
const FRAMES = z.compile(workerFramesSchema);

/** Handles the connection, heartbeats and disconnection of a worker, or of a Job's pod. */
export interface SessionHandler {
  join(hello: Hello, transport: Transport, caller: Caller): Promise<WorkerSession>;
  apply(session: WorkerSession, status: Status): { changed: boolean };
  renew(session: WorkerSession, status: Status, changed: boolean): Promise<void>;
  stopDispatch(session: WorkerSession): void;
  leave(session: WorkerSession, state: 'disconnected' | 'stopped'): Promise<void>;
}

/**
 * One worker's socket. Any failure ends the connection: the worker resends what was not acknowledged, here or to
 * another replica, so there is one way to recover from everything.
 */
export class WorkerConnection implements Transport {
  /** Resolves once the disconnection is recorded. */
  readonly ended: Promise<void>;
  private readonly sender: FrameSender;
  private readonly idleTimer: NodeJS.Timeout;
  private session?: WorkerSession;
  private helloReceived = false;
  private finalState: 'disconnected' | 'stopped' = 'disconnected';
  /** Writes to the worker's row, kept in order. Reports do not wait here, nor does a heartbeat wait for them. */
  private rowWrites = Promise.resolve();
  private reports?: ReportQueue;

  constructor(
    private readonly socket: WebSocket,
    private readonly caller: Caller,
    private readonly handler: SessionHandler,
    private readonly recorder: ReportRecorder,
    leaseMs: number,
  ) {
    this.sender = new FrameSender(socket);
    this.idleTimer = setTimeout(() => this.drop('it was silent for a whole lease'), leaseMs);
    socket.on('message', (data: Buffer) => this.receive(data));
    socket.on('error', (error) => this.drop(error.message));
    this.ended = new Promise((resolve) => socket.once('close', () => resolve(this.onClose())));
  }

  send(frame: SupervisorFrame): void {
    this.sender.send(frame);
  }

  drop(why: string): void {
    if (this.socket.readyState === this.socket.OPEN && this.finalState !== 'stopped') {
      log.info({ workerId: this.session?.workerId }, `Closing a worker's connection: ${why}`);
    }
    this.socket.terminate();
  }

  private receive(data: Buffer): void {
    this.idleTimer.refresh();
    try {
      const reports: Report[] = [];
      for (const frame of parseRequest(FRAMES, JSON.parse(data.toString()))) this.handle(frame, reports);
      this.reports?.add(reports);
    } catch (error) {
      this.refuse(messageOf(error));
    }
  }

  private handle(frame: WorkerFrame, reports: Report[]): void {
    if (frame.type === 'hello') return this.onHello(frame);
    if (!this.session) throw new Error('A worker must be welcomed before it says anything else');
    if (frame.type === 'status') return this.onStatus(this.session, frame);
    if (frame.type === 'goodbye') return this.onGoodbye();
    reports.push(frame);
  }

  private onHello(hello: Hello): void {
    if (this.helloReceived) throw new Error('A worker says hello once');
    this.helloReceived = true;
    this.writeRow(async () => {
      const session = await this.handler.join(hello, this, this.caller);
      this.session = session;
      this.reports = new ReportQueue({
        record: (reports) => this.recorder.record(session, reports),
        acknowledge: (seq) => this.send({ type: 'ack', seq }),
        fail: (error) => this.fail(error),
      });
    });
  }

  private onStatus(session: WorkerSession, status: Status): void {
    const { changed } = this.handler.apply(session, status);
    this.writeRow(() => this.handler.renew(session, status, changed));
  }

  private onGoodbye(): void {
    this.finalState = 'stopped';
    this.socket.close();
  }

  private async onClose(): Promise<void> {
    clearTimeout(this.idleTimer);
    this.reports?.close();
    if (this.session) this.handler.stopDispatch(this.session);
    this.writeRow(async () => {
      if (this.session) await this.handler.leave(this.session, this.finalState);
    });
    await this.rowWrites;
  }

  private writeRow(write: () => Promise<void>): void {
    this.rowWrites = this.rowWrites.then(write).catch((error: unknown) => this.fail(error));
  }

  private fail(error: unknown): void {
    if (error instanceof Refusal && ['invalid_request', 'forbidden'].includes(error.code))
      return this.refuse(error.message);
    if (!(error instanceof Refusal)) log.error({ err: error }, "A worker's frame could not be handled");
    this.drop(messageOf(error));
  }

  private refuse(why: string): void {
    log.warn({ workerId: this.session?.workerId }, `Refused a worker: ${why}`);
    this.socket.close(CLOSE_REFUSED, why.replace(/[^ -~]/g, '?').slice(0, REASON_CHARS));
  }
}
