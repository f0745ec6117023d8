import { Worker } from 'node:worker_threads';
import type { FromThread, ToThread } from './embedded-thread.js';

interface Waiter {
  resolve(answer: Uint8Array): void;
  reject(error: Error): void;
}

/** PGlite in its thread, which answers in the order in which it was asked. */
export class EmbeddedPostgres {
  private readonly thread: Worker;
  private readonly waiters: Waiter[] = [];
  private failure?: Error;

  private constructor(folder: string) {
    this.thread = new Worker(new URL('embedded-thread.js', import.meta.url), { workerData: folder });
    this.thread.on('message', (answer: FromThread) => this.receive(answer));
    this.thread.on('error', (error: Error) => this.fail(error));
    this.thread.on('exit', () => this.fail(new Error('The embedded database has stopped.')));
  }

  static async open(folder: string): Promise<EmbeddedPostgres> {
    const postgres = new EmbeddedPostgres(folder);
    await postgres.nextAnswer();
    return postgres;
  }

  exchange(request: Buffer): Promise<Uint8Array> {
    // A copy, since a small buffer is a view of a shared one, all of which would be sent.
    return this.ask(new Uint8Array(request));
  }

  async close(): Promise<void> {
    if (!this.failure) await this.ask('close');
    await this.thread.terminate();
  }

  private ask(message: ToThread): Promise<Uint8Array> {
    if (this.failure) return Promise.reject(this.failure);
    this.thread.postMessage(message);
    return this.nextAnswer();
  }

  private nextAnswer(): Promise<Uint8Array> {
    return new Promise((resolve, reject) => this.waiters.push({ resolve, reject }));
  }

  private receive(answer: FromThread): void {
    const waiter = this.waiters.shift();
    if (answer instanceof Error) waiter?.reject(answer);
    else waiter?.resolve(answer);
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const waiter of this.waiters.splice(0)) waiter.reject(this.failure);
  }
}
