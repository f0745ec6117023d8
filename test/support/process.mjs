import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

/** Calls `probe` until it gives something truthy without throwing. The limit only keeps a failure from hanging. */
export async function until(probe, limitMs = 60_000) {
  const began = Date.now();
  for (;;) {
    let cause;
    try {
      const value = await probe();
      if (value) return value;
    } catch (error) {
      cause = error;
    }
    const waitedMs = Date.now() - began;
    if (waitedMs > limitMs)
      throw new Error(`Gave up waiting for ${probe}\n${cause?.message ?? ''}`, { cause });
    // A long wait polls less often, since a probe may cost a request or a connection.
    await sleep(Math.min(25 + waitedMs / 10, 200));
  }
}

// Below the range that the system hands out, and apart for each test process, so that a port which is free now
// is still free when a server starts, or restarts, on it.
const PORTS_EACH = 500;
// TEST_PORT_BASE keeps apart the runs of several checkouts on one machine.
const firstPort =
  Number(process.env.TEST_PORT_BASE ?? 21_000) + Number(process.env.JEST_WORKER_ID ?? 0) * PORTS_EACH;
let portsTried = Math.floor(Math.random() * PORTS_EACH);

export async function freePort() {
  for (;;) {
    const port = firstPort + (portsTried++ % PORTS_EACH);
    const server = createServer().listen(port, '127.0.0.1');
    const isFree = await once(server, 'listening').catch(() => false);
    await new Promise((resolve) => server.close(resolve));
    if (isFree) return port;
  }
}

/** A program that was started here, with all that it has written. */
export class Process {
  stdout = '';
  stderr = '';

  constructor(program, args, { input = '', ...options } = {}) {
    this.child = spawn(program, args, options);
    this.pid = this.child.pid;
    this.child.stdin?.on('error', () => {}).end(input);
    this.child.stdout?.setEncoding('utf8').on('data', (text) => (this.stdout += text));
    this.child.stderr?.setEncoding('utf8').on('data', (text) => (this.stderr += text));
    this.exited = once(this.child, 'close').then(([code]) => code);
  }

  get isRunning() {
    return this.child.exitCode === null && this.child.signalCode === null;
  }

  /** Its JSON log lines so far. */
  get logs() {
    const lines = this.stderr.split('\n').slice(0, -1);
    return lines.filter((line) => line.startsWith('{"level"')).map((line) => JSON.parse(line));
  }

  async printed(pattern, limitMs) {
    const find = () => new RegExp(pattern).exec(this.stdout + this.stderr);
    await until(() => find() || !this.isRunning, limitMs).catch(() => {});
    if (!find() && !this.isRunning) await this.exited;
    if (!find()) throw new Error(`It never printed ${pattern}:\n${this.stdout}${this.stderr}`);
    return find();
  }

  signal(name) {
    this.child.kill(name);
  }

  /** Resolves with the exit code. */
  stop(name = 'SIGTERM') {
    this.signal(name);
    this.signal('SIGCONT');
    return this.exited;
  }

  async result() {
    const code = await this.exited;
    return { code, stdout: this.stdout, stderr: this.stderr };
  }
}
