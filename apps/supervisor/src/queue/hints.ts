import { randomUUID } from 'node:crypto';
import { EventEmitter } from 'node:events';
import { Injectable } from '@nestjs/common';
import { Broker } from './broker.js';

/** What each topic's key names, and what happened to it. */
export type Topic =
  | 'queue' // an agent has a job to take
  | 'tree' // a root has new events
  | 'final' // a task has ended
  | 'abort' // an attempt must stop
  | 'load' // an agent's load on a worker has changed
  | 'registry'; // agents or workers have changed; the key is empty

const GATHER_MS = 3;
const MESSAGE_CHARS = 7000;

/**
 * Wake-ups, for this replica and the others. A hint only saves waiting for a poll, so one may be lost.
 * Keys and values are ASCII with no spaces.
 */
@Injectable()
export class Hints {
  private readonly replicaId = randomUUID();
  private readonly local = new EventEmitter();
  /** The newest value for each topic and key. */
  private outgoing = new Map<string, string>();
  private sending = false;

  constructor(private readonly broker: Broker) {
    broker.subscribe((text) => this.receive(text));
  }

  on(topic: Topic, listener: (key: string, value: string) => void): void {
    this.local.on(topic, listener);
  }

  send(topic: Topic, key = ''): void {
    this.local.emit(topic, key, '');
    this.sendToOthers(topic, key);
  }

  sendToOthers(topic: Topic, key = '', value = ''): void {
    this.outgoing.set(`${topic} ${key}`, value);
    this.schedule();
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
    for (const line of message.split('\n').slice(1)) {
      const [topic = '', key, value] = line.split(' ');
      this.local.emit(topic, key, value);
    }
  }
}
