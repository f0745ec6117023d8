import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { DutyScheduler, type Duty } from '../duties/index.js';
import { Broker } from './broker.js';

/** What each topic's key names, and what happened to it. */
export type Topic =
  | 'queue' // a queue has jobs to take; the value says how many are new, if that is known
  | 'tree' // a root has new events
  | 'tenant' // one of a tenant's tasks is new or has changed its state; the key is URI-encoded
  | 'channel' // a channel has new messages
  | 'room' // a room's settings, people or round have changed
  | 'final' // a task has ended
  | 'abort' // an attempt must stop
  | 'steps' // a step of a running attempt has ended
  | 'gates' // a gate may admit its next task; the key is empty
  | 'permits' // a model call has ended, so its permit and its reservation are free; the key is empty
  | 'timers' // a wait is about to be due; the key is empty
  | 'jobs' // an attempt in a Kubernetes Job has ended; the key is empty
  | 'key' // a key has been revoked
  | 'load' // an agent's load on a worker has changed
  | 'registry'; // agents or workers have changed; the key is empty

const FLUSH_DELAY_MS = 3;
const MESSAGE_CHARS = 7000;
const HEARTBEAT_MS = 2000;
const ALONE_AFTER_MS = 5 * HEARTBEAT_MS;
/** Ends the heartbeat of a replica that knows of no other, and asks for one in reply. */
const REPLY_WANTED = '?';

/**
 * Wake-ups, for this replica and the others. A hint only saves waiting for a poll, so one may be lost.
 * Keys and values are ASCII with no spaces.
 */
@Injectable()
export class Hints implements Duty {
  private readonly replicaId = randomUUID();
  private readonly local = new EventEmitter();
  /** The newest value for each topic and key. */
  private outgoing = new Map<string, string>();
  private sending = false;

  private lastReceivedAt = -Infinity;

  constructor(
    private readonly broker: Broker,
    duties: DutyScheduler,
  ) {
    broker.subscribe((text) => this.receive(text));
    duties.every(HEARTBEAT_MS, this);
  }

  /** Sends a heartbeat. A replica that receives none from others does not publish its hints. */
  tick(): Promise<void> {
    return this.sendHeartbeat(this.isAlone() ? REPLY_WANTED : '');
  }

  on(topic: Topic, listener: (key: string, value: string) => void): void {
    this.local.on(topic, listener);
  }

  /** Only this replica gets the value: the others' hints are merged, so it would not add up there. */
  send(topic: Topic, key = '', value = ''): void {
    this.local.emit(topic, key, value);
    this.sendToOthers(topic, key);
  }

  /** For work that any replica can do, and so only one need be woken for. */
  sendHere(topic: Topic): void {
    this.local.emit(topic, '', '');
  }

  sendToOthers(topic: Topic, key = '', value = ''): void {
    if (this.isAlone()) return;
    this.outgoing.set(`${topic} ${key}`, value);
    this.schedule();
  }

  private async sendHeartbeat(suffix: string): Promise<void> {
    await this.broker.publish(this.replicaId + suffix).catch(() => undefined);
  }

  private isAlone(): boolean {
    return performance.now() - this.lastReceivedAt > ALONE_AFTER_MS;
  }

  private schedule(): void {
    if (this.sending || this.outgoing.size === 0) return;
    this.sending = true;
    setTimeout(() => void this.flush(), FLUSH_DELAY_MS).unref();
  }

  private async flush(): Promise<void> {
    const hints = this.outgoing;
    this.outgoing = new Map();
    await Promise.allSettled(this.pack(hints).map((message) => this.broker.publish(message)));
    this.sending = false;
    this.schedule();
  }

  private pack(hints: Map<string, string>): string[] {
    const messages: string[] = [];
    let message: string = this.replicaId;
    for (const [subject, value] of hints) {
      const line = `\n${subject} ${value}`;
      if (message.length + line.length > MESSAGE_CHARS) {
        messages.push(message);
        message = this.replicaId;
      }
      message += line;
    }
    return [...messages, message];
  }

  private receive(message: string): void {
    if (message.startsWith(this.replicaId)) return;
    // Reply at once, so that a new replica need not wait for the next heartbeat to start publishing hints.
    if (message.endsWith(REPLY_WANTED)) void this.sendHeartbeat('');
    this.lastReceivedAt = performance.now();
    for (const line of message.split('\n').slice(1)) {
      const [topic = '', key, value] = line.split(' ');
      this.local.emit(topic, key, value);
    }
  }
}
