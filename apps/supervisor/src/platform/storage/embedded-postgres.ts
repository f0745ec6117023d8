import { once } from 'node:events';
import { Worker } from 'node:worker_threads';
import type { FromThread, ToThread } from './embedded-thread.js';

/**
 * PGlite in its thread, which answers in the order in which it was asked. Nothing listens for the thread's death once
 * it is open, so that ends the process: a supervisor that stayed up could only refuse every request.
 */
export class EmbeddedPostgres {
  private readonly waiters: ((answer: FromThread) => void)[] = [];

  private constructor(private readonly thread: Worker) {
    thread.on('message', (answer: FromThread) => this.waiters.shift()?.(answer));
  }

  static async open(folder: string): Promise<EmbeddedPostgres> {
    const thread = new Worker(new URL('embedded-thread.js', import.meta.url), { workerData: folder });
    await once(thread, 'message');
    return new EmbeddedPostgres(thread);
  }

  exchange(request: Buffer): Promise<Uint8Array> {
    // A copy, since a small buffer is a view of a shared one, all of which would be sent.
    return this.ask(new Uint8Array(request));
  }

  async close(): Promise<void> {
    await this.ask('close');
    await this.thread.terminate();
  }

  private async ask(message: ToThread): Promise<Uint8Array> {
    this.thread.postMessage(message);
    const answer = await new Promise<FromThread>((resolve) => this.waiters.push(resolve));
    if (answer instanceof Error) throw answer;
    return answer;
  }
}
