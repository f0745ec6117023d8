import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Duties, type Duty } from '../duties/index.js';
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
  | 'gates' // a gate may be handed on; the key is empty
  | 'permits' // a model call has ended, so its permit and its reservation are free; the key is empty
  | 'timers' // a wait is about to be due; the key is empty
  | 'jobs' // an attempt in a Kubernetes Job has ended; the key is empty
  | 'key' // a key has been revoked
  | 'load' // an agent's load on a worker has changed
  | 'registry'; // agents or workers have changed; the key is empty

const GATHER_MS = 3;
const MESSAGE_CHARS = 7000;
const GREET_EVERY_MS = 2000;
const ALONE_AFTER_MS = 5 * GREET_EVERY_MS;
/** Ends the greeting of a replica that knows of no other. */
const NEWCOMER = '?';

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

  private heardAt = -Infinity;

  constructor(
    private readonly broker: Broker,
    duties: Duties,
  ) {
    broker.subscribe((text) => this.receive(text));
    duties.every(GREET_EVERY_MS, this);
  }

  /** Says that this replica is here. One that hears from nobody saves itself the sending of hints. */
  tick(): Promise<void> {
    return this.greet(this.isAlone() ? NEWCOMER : '');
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

  private async greet(mark: string): Promise<void> {
    await this.broker.publish(this.replicaId + mark).catch(() => undefined);
  }

  private isAlone(): boolean {
    return performance.now() - this.heardAt > ALONE_AFTER_MS;
  }

  private schedule(): void {
    if (this.sending || this.outgoing.size === 0) return;
    this.sending = true;
    setTimeout(() => void this.flush(), GATHER_MS).unref();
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
    // A newcomer is answered at once, so that it does not think itself alone until the next greeting.
    if (message.endsWith(NEWCOMER)) void this.greet('');
    this.heardAt = performance.now();
    for (const line of message.split('\n').slice(1)) {
      const [topic = '', key, value] = line.split(' ');
      this.local.emit(topic, key, value);
    }
  }
}
