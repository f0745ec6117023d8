import type { WebSocket } from 'ws';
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
import { ReportLine } from './report-line.js';
import type { ReportRecorder } from './report-recorder.js';
import type { Session, Wire } from './session.js';

/** A close frame's reason may be 123 bytes long. */
const REASON_CHARS = 120;

/** Sees to the arrival, the heartbeats and the departure of a worker, or of a Job's pod. */
export interface Reception {
  join(hello: Hello, wire: Wire, caller: Caller): Promise<Session>;
  apply(session: Session, status: Status): { changed: boolean };
  renew(session: Session, status: Status, changed: boolean): Promise<void>;
  stopDispatch(session: Session): void;
  leave(session: Session, state: 'disconnected' | 'stopped'): Promise<void>;
}

/**
 * One worker's socket. Any failure ends the connection: the worker keeps what was not acknowledged and says it
 * again, here or to another replica, so there is one way to recover from everything.
 */
export class WorkerConnection implements Wire {
  /** Resolves once the departure is recorded. */
  readonly ended: Promise<void>;
  private readonly sender: FrameSender;
  private readonly silence: NodeJS.Timeout;
  private session?: Session;
  private greeted = false;
  private departure: 'disconnected' | 'stopped' = 'disconnected';
  /** Writes to the worker's row, kept in order. Reports do not wait here, nor does a heartbeat wait for them. */
  private rowWrites = Promise.resolve();
  private reports?: ReportLine;

  constructor(
    private readonly socket: WebSocket,
    private readonly caller: Caller,
    private readonly reception: Reception,
    private readonly recorder: ReportRecorder,
    leaseMs: number,
  ) {
    this.sender = new FrameSender(socket);
    this.silence = setTimeout(() => this.drop('it was silent for a whole lease'), leaseMs);
    socket.on('message', (data: Buffer) => this.receive(data));
    socket.on('error', (error) => this.drop(error.message));
    this.ended = new Promise((resolve) => socket.once('close', () => resolve(this.onClose())));
  }

  send(frame: SupervisorFrame): void {
    this.sender.send(frame);
  }

  drop(why: string): void {
    if (this.socket.readyState === this.socket.OPEN && this.departure !== 'stopped') {
      log.info({ workerId: this.session?.workerId }, `Closing a worker's connection: ${why}`);
    }
    this.socket.terminate();
  }

  private receive(data: Buffer): void {
    this.silence.refresh();
    try {
      const reports: Report[] = [];
      for (const frame of parseRequest(workerFramesSchema, JSON.parse(data.toString())))
        this.handle(frame, reports);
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
    if (this.greeted) throw new Error('A worker says hello once');
    this.greeted = true;
    this.writeRow(async () => {
      const session = await this.reception.join(hello, this, this.caller);
      this.session = session;
      this.reports = new ReportLine({
        record: (reports) => this.recorder.record(session, reports),
        acknowledge: (seq) => this.send({ type: 'ack', seq }),
        fail: (error) => this.fail(error),
      });
    });
  }

  private onStatus(session: Session, status: Status): void {
    const { changed } = this.reception.apply(session, status);
    this.writeRow(() => this.reception.renew(session, status, changed));
  }

  private onGoodbye(): void {
    this.departure = 'stopped';
    this.socket.close();
  }

  private async onClose(): Promise<void> {
    clearTimeout(this.silence);
    this.reports?.close();
    if (this.session) this.reception.stopDispatch(this.session);
    this.writeRow(async () => {
      if (this.session) await this.reception.leave(this.session, this.departure);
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
