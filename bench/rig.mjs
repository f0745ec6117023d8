import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Process } from '../test/support/process.mjs';
import { PostgresServer, RedisServer } from '../test/support/servers.mjs';

/** The servers and processes of one measurement. Every system gets the same durability. */
export class Rig {
  folder = mkdtempSync(join(tmpdir(), 'godmode-bench-'));
  #closers = [() => rmSync(this.folder, { recursive: true, force: true, maxRetries: 5 })];

  defer(close) {
    this.#closers.push(close);
  }

  async postgres() {
    const server = await PostgresServer.create({ fsync: 'on', synchronous_commit: 'on' });
    this.defer(() => server.remove());
    return server;
  }

  async redis() {
    const server = await RedisServer.create({ appendonly: 'yes', appendfsync: 'everysec' });
    this.defer(() => server.remove());
    return server;
  }

  start(program, args, options) {
    const started = new Process(program, args, options);
    this.defer(() => started.stop('SIGKILL'));
    return started;
  }

  /** Runs the `work` function of a system's module in a process of its own. */
  async worker(moduleUrl, setup) {
    const script = `await (await import('${moduleUrl}')).work(${JSON.stringify(setup)}); console.log('ready');`;
    const worker = this.start(process.execPath, ['--input-type=module', '-e', script]);
    await worker.printed('ready');
    return worker;
  }

  async stop() {
    for (const close of this.#closers.splice(0).reverse()) await close();
  }
}
